#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "plan/budget/long_run.hpp"
#include "plan/design.hpp"
#include "plan/search/evaluated_plan.hpp"

namespace xieta {

/// A controller that was made for budgets, and what it earns and spends.
struct BudgetedController {
  Controller unminimized;
  Controller controller;
  Averages averages;
};

/// All that a controller under budgets has to meet.
struct BudgetProblem {
  /// All four must outlive this.
  BudgetProblem(const Model& plant, const Task& goal, const Budgets& stated,
                const DesignOptions& wishes);

  /// Whether the occupation-measure program applies.
  bool suits_program() const;
  /// Whether it is also small.
  bool is_cheap() const;
  /// A gain in reward a step that is not worth another search, or longer turns.
  double slight() const { return 1e-3 * long_run.reward_unit; }
  /// Throws UnmetRequirement: "the best that `how` spends `least`".
  [[noreturn]] void refuse(const Averages& least, std::string_view how) const;

  const Model& model;
  const Task& task;
  const std::vector<Budget>& budgets;
  const DesignOptions& options;
  LongRunEvaluator long_run;
  Values limits;    ///< By budget.
  double lifetime;  ///< As in Budgets.
  bool are_ratios;
};

/// Rounded chances and changes of turn make a controller spend other than it aims to. This moves
/// the aims, by secants, until the exact costs lie just within the limits.
std::optional<BudgetedController> adjusted(
    const BudgetProblem& problem, const std::function<Controller(const Values& aims)>& build);

/// Column generation: each controller is designed for the prices that the best mix of the earlier
/// ones puts on the costs. Then they take turns. The result is `best` unless they beat it.
std::optional<BudgetedController> by_pricing(const BudgetProblem& problem,
                                             const Controller& unpriced,
                                             std::optional<BudgetedController> best,
                                             const Workers& workers);

struct Turn {
  const EvaluatedPlan& member;
  double share;
};

/// One controller that takes turns among several. At each step, with probability `rate`, it draws
/// anew whose turn it is, and carries on in that one's best node for what it then believes.
Controller taking_turns(const std::vector<Turn>& turns, double rate, const Pomdp& pomdp);

}  // namespace xieta
