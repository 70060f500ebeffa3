#pragma once

#include <vector>

#include "markov/belief.hpp"
#include "plan/expected_rewards.hpp"

namespace xieta {

/// A partially observable Markov decision process: a model and a task, laid out for the search for
/// controllers that cannot see the state. The task's mode can be seen, so it stays apart from the
/// state.
struct Pomdp {
  /// The branches of one input that show `output` and arrive in `next`.
  struct Arrivals {
    Output output;
    State next;
    Belief sources;
  };

  /// Both must outlive this.
  Pomdp(const Model& plant, const Task& goal);

  std::size_t states() const { return model.size(); }
  std::size_t outputs() const { return model.symbols.outputs.size(); }

  /// For each output, its chance times the belief that follows it.
  std::vector<Belief> outcomes(const Belief& belief, Input input) const {
    return BeliefUpdate(model).outcomes(belief, input);
  }
  double reward(const Belief& belief, Mode mode, Input input) const;

  const Model& model;
  const Task& task;
  double discount;
  ExpectedRewards rewards;
  std::vector<std::vector<Arrivals>> arrivals;  ///< By input.
  /// By input and output: what to believe after that step when nothing else is known, as after a
  /// surprise. Never empty.
  std::vector<std::vector<Belief>> typical;
};

}  // namespace xieta
