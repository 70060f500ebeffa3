#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "domain/ensemble.hpp"
#include "domain/rules.hpp"

namespace xieta {

/// An amount for each of some steps, or for each unit of a column that was measured on them.
struct Charge {
  std::string where;  ///< For messages, such as "spec.toml:12".
  StepSet steps;
  std::string column;  ///< Empty for a fixed amount.
  double amount = 0;
};

/// A limit on the long-run average of some charges.
struct BudgetRule {
  std::string name;
  double limit = 0;
  std::vector<Charge> charges;
};

/// What the user wants, whatever the model.
struct Problem {
  Symbols symbols;  ///< The ensemble's, and any that only the rewards name.
  Task task;
  /// The task's rewards without its prohibitions, which the log and the user's rule may break.
  Task pay;
  std::vector<Prohibition> prohibitions;
  std::vector<Charge> measured_rewards;
  std::vector<BudgetRule> budgets;
  std::optional<Controller> baseline;
  /// The column that says how long a step took, or empty. Aims and budgets are then for its unit.
  std::string duration;
  /// If the user says which steps end an episode: a task that pays for just those.
  std::optional<Task> ends;
  bool vouches_for_inputs = false;  ///< The user says that they followed nothing outside the log.
  bool trusts_model = false;        ///< The user accepts a verdict from the model's counts.
};

/// A BudgetRule on one model.
struct Budget {
  std::string name;
  double limit = 0;
  std::vector<double> costs;  ///< By branch.
};

/// What a controller earns and spends a step in the long run.
struct Averages {
  double reward = 0;
  std::vector<double> costs;  ///< By budget.
};

}  // namespace xieta
