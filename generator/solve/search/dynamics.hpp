#pragma once

#include <vector>

#include "domain/task.hpp"
#include "support/matrix.hpp"

namespace xieta {

/// Weights on a model's states, sorted by state. Negligible ones are left out.
using Belief = std::vector<Start>;

double mass(const Belief& belief);
Belief normalized(Belief belief);
Belief sparse_belief(std::span<const double> weights);

/// Whether each input has a row in every state or in none. A controller that is unsure of the state
/// needs that.
bool offers_inputs_everywhere(const Model& model);
/// Throws BadInput that names a missing row.
void require_inputs_everywhere(const Model& model);

/// About what uniformly random inputs earn, which is the yardstick for losses.
double random_value(const Model& model, const Task& task);

/// A model and a task, laid out for the search for controllers that cannot see the state. The
/// task's mode can be seen, so it stays apart from the state.
struct Dynamics {
  /// The branches of one input that show `output` and arrive in `next`.
  struct Arrivals {
    Output output;
    State next;
    Belief sources;
  };

  /// Both must outlive this.
  Dynamics(const Model& plant, const Task& goal);

  std::size_t states() const { return model.size(); }
  std::size_t outputs() const { return model.symbols.outputs.size(); }

  /// For each output, its chance times the belief that follows it.
  std::vector<Belief> outcomes(const Belief& belief, Input input) const;
  double reward(const Belief& belief, Mode mode, Input input) const;

  const Model& model;
  const Task& task;
  double discount;
  /// By state: one state that stands for all those joined to it. Each member of a mixture is such
  /// an
  /// island.
  std::vector<State> islands;
  std::vector<std::vector<Input>> choices;      ///< By mode.
  std::vector<Matrix<double>> rewards;          ///< By mode, input and state.
  std::vector<std::vector<Arrivals>> arrivals;  ///< By input.
  /// By input and output: what to believe after that step when nothing else is known, as after a
  /// surprise. Never empty.
  std::vector<std::vector<Belief>> typical;
  double random_value = 0;  ///< What uniformly random inputs earn.
  double reward_range = 0;  ///< From the least expected reward of a step to the greatest.
};

}  // namespace xieta
