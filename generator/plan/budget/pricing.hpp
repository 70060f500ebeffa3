#pragma once

#include "plan/budget/budget_problem.hpp"

namespace xieta {

/// Column generation: each controller is designed for the prices that the best mix of the earlier
/// ones puts on the costs. Then they take turns. The result is `best` unless they beat it.
std::optional<BudgetedController> by_pricing(const BudgetProblem& problem,
                                             const Controller& unpriced,
                                             std::optional<BudgetedController> best,
                                             const Workers& workers);

}  // namespace xieta
