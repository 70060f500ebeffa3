#pragma once

#include <vector>

#include "domain/controller.hpp"
#include "domain/problem.hpp"
#include "domain/task.hpp"
#include "markov/chain.hpp"

namespace xieta {

/// A model, a task and budgets, laid out for exact long-run averages.
class LongRunEvaluator {
 public:
  LongRunEvaluator(const Model& model, const Task& task, std::vector<Budget> stated);

  /// The least reward and the greatest costs over the closed loop's recurrent classes. The
  /// components of a mixture are rival accounts of one plant, so each gives its own, and those are
  /// weighted.
  Averages averages(const Controller& controller) const;
  bool meets_budgets(const Averages& averages) const;

  Model product;                ///< The model with the task.
  std::vector<Budget> budgets;  ///< With costs by branch of `product`.
  // The largest magnitudes, or 1, by which numbers are brought near 1.
  double reward_unit;
  Values cost_units;
};

}  // namespace xieta
