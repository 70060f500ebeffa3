#pragma once

#include <optional>
#include <span>
#include <vector>

#include "domain/priced.hpp"
#include "markov/chain.hpp"
#include "markov/game.hpp"
#include "markov/occupancy.hpp"
#include "value/measure.hpp"

namespace xieta {

/// A controller, or else inputs drawn afresh in each state.
struct Behaviour {
  enum Kind {
    by_controller,
    by_odds,
    by_evidence,  ///< As often as the log sent each input in the state.
  };

  Kind kind = by_controller;
  Controller controller;
  std::vector<double> odds;  ///< By input.
};

/// Draws all inputs alike.
Behaviour random_behaviour(const Symbols& symbols);

/// Whether a model is too large to solve dozens of times, as one with a long delay is.
inline bool needs_simulation(const Model& model) {
  constexpr std::size_t most_solved_states = 20'000;
  return model.size() > most_solved_states;
}

/// What a behaviour earns and spends on a model that pays all rewards and has every row that it
/// needs. Amounts are given by branch of that model.
class Valuation {
 public:
  /// Both must outlive this. With a seed, a loop that would be slow to solve is simulated: a
  /// controller that was made for another model can meet each state in each of its nodes. Give each
  /// model its own seed, so that the noise shows between them, and all behaviours the same, so that
  /// it cancels between those.
  Valuation(const Behaviour& behaviour, const PricedModel& paying,
            std::optional<std::uint64_t> seed = std::nullopt);

  double of(std::span<const double> amounts, const Measure& measure) const;
  double reward(const Measure& measure) const { return of(rewards_of(paying_.model), measure); }
  /// The least and the most discounted reward that an interval model allows.
  Interval reward_bounds(double discount) const;
  /// By row of the model, about how often it is used for each unit of the measure.
  Values row_uses(const Measure& measure) const;

  /// By start of the model, the expected sum over a lifetime.
  Values totals(std::span<const double> amounts, const Lifetime& lifetime) const;
  /// By start, what those are divided by.
  Values units(const Measure& measure) const;

 private:
  const Model& plant() const { return drawn_ ? drawn_->model : paying_.model; }
  const Controller& controller() const {
    return drawn_ ? drawn_->controller : behaviour_.controller;
  }
  /// By branch, how often a lifetime takes it, from a simulation.
  Values sampled_uses(const Lifetime& lifetime, std::size_t steps) const;

  const Behaviour& behaviour_;
  const PricedModel& paying_;
  std::uint64_t seed_;
  std::optional<DrawnLoop> drawn_;
  std::optional<Game> loop_;    ///< Unless it is simulated. Endings lead to its last state.
  std::vector<Index> sources_;  ///< By branch of the loop, that of the model.
};

}  // namespace xieta
