#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "domain/model.hpp"
#include "domain/traces.hpp"
#include "support/probabilities.hpp"

namespace xieta {

/// A share of a belief, or of a step's outcomes, that is too small to follow.
inline constexpr double rare = 1e-4;

/// Weights on distinct states of a model. Negligible ones are left out.
using Belief = std::vector<StateWeight>;

Belief normalized(Belief belief);
Belief sparse_belief(std::span<const double> weights);

Belief by_state(Belief belief);
/// The weight that two beliefs share. Both must be by_state().
double overlap(const Belief& a, const Belief& b);

inline State likeliest(const Belief& belief) {
  return std::ranges::max(belief, {}, &StateWeight::probability).state;
}

/// Bayes' rule without the division: b'(t) = Σ b(s) P(y, t | s, x).
class BeliefUpdate {
 public:
  /// `model` must outlive this.
  explicit BeliefUpdate(const Model& model) : model_(model), weights_(model.size()) {}

  /// Sets `next`, and returns the step's chance.
  double operator()(const Belief& belief, Step step, Belief& next);
  /// The same for every output.
  std::vector<Belief> outcomes(const Belief& belief, Input input);

 private:
  void add(State state, double weight) {
    if (weights_[state] == 0 && weight > 0) reached_.push_back(state);
    weights_[state] += weight;
  }
  /// Moves what was added into `next`, and returns its total.
  double take(Belief& next);

  const Model& model_;
  std::vector<double> weights_;  ///< By state. All are 0 between updates.
  std::vector<State> reached_;
};

/// That the step's output answers its input.
double chance_of(Step step, const Model& model, const Belief& belief);

}  // namespace xieta
