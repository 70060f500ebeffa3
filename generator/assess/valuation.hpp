#pragma once

#include <vector>

#include "assess/verdict.hpp"
#include "domain/controller.hpp"
#include "domain/model.hpp"

// What a way of driving is worth on a model that pays rewards and has every row that is needed.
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

/// Whether a model is too large to solve dozens of times, as one with a long delay is.
inline bool needs_simulation(const Model& model) {
  constexpr std::size_t most_solved_states = 20'000;
  return model.size() > most_solved_states;
}

/// With the least and the most that an interval model allows.
Estimate exact_value_of(const Behaviour& behaviour, const Model& model, double discount);

/// Exact where that is quick, and otherwise simulated: a controller that was made for another model
/// can meet each state in each of its nodes. Give each model its own seed, so that the noise shows
/// between them, and all behaviours the same, so that it cancels between those.
double value_of(const Behaviour& behaviour, const Model& model, double discount,
                std::uint64_t seed);

/// By row of the model, about the share of the discounted time that is spent there.
std::vector<double> row_shares(const Behaviour& behaviour, const Model& model, double discount);

}  // namespace xieta
