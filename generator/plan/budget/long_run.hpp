#pragma once

#include <functional>
#include <vector>

#include "domain/controller.hpp"
#include "domain/priced.hpp"
#include "domain/task.hpp"
#include "markov/chain.hpp"

namespace xieta {

/// What a design must keep to.
struct Budgets {
  std::vector<Budget> stated;
  /// Optional. By budget, the most that a controller may turn out to spend on the real plant.
  std::function<Values(const Controller&)> upper_ends;
  double lifetime = HUGE_VAL;  ///< The mean number of steps over which an average is to hold.
  bool are_ratios =
      false;  ///< If so, a cost tells only whether its limit is kept, not by how much.
};

/// A model, a task and budgets, laid out for exact long-run averages.
class LongRunEvaluator {
 public:
  LongRunEvaluator(const Model& model, const Task& task, const Budgets& stated);

  /// The least reward and the greatest costs over the closed loop's recurrent classes. The
  /// components of a mixture are rival accounts of one plant, so each gives its own, and those are
  /// weighted. Costs are then raised to any upper ends. With a finite lifetime, the reward is the
  /// mean over that.
  Averages averages(const Controller& controller) const;
  bool meets_budgets(const Averages& averages) const;

  Model product;                ///< The model with the task.
  std::vector<Budget> budgets;  ///< With costs by branch of `product`.
  // The largest magnitudes, or 1, by which numbers are brought near 1.
  double reward_unit = 1;
  Values cost_units;

 private:
  std::function<Values(const Controller&)> upper_ends_;
  double lifetime_;
};

}  // namespace xieta
