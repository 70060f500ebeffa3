#pragma once

#include "plan/search/moves.hpp"

namespace xieta {

inline constexpr double shrinking_budget = 2.5e9;

struct ValuedPlan {
  Plan plan;
  double value;

  std::size_t size() const { return plan.size(); }
};

/// Drops up to `count` nodes, if it can. Costs are only estimated, so a removal that did harm is
/// tried again with fewer nodes, and then with others. That goes on while `budget` is positive or,
/// if the harm is grave, above `overdraft`.
EvaluatedPlan smaller(const Pomdp& pomdp, const EvaluatedPlan& from, std::size_t count,
                      double& budget, double overdraft);

/// The best plans found of many sizes, from `plan` down to the fewest nodes that the task's modes
/// allow.
std::vector<ValuedPlan> shrink(const Pomdp& pomdp, const Plan& plan,
                               double budget = shrinking_budget);

}  // namespace xieta
