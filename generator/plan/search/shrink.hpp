#pragma once

#include "plan/search/moves.hpp"

namespace xieta {

inline constexpr double shrinking_budget = 2.5e9;

struct ValuedPlan {
  Plan plan;
  double value;
};

/// The best plans found of many sizes, from `plan` down to the fewest nodes that the task's modes
/// allow. More of the budget goes to `wanted` nodes, if that is fewer.
std::vector<ValuedPlan> shrink(const Pomdp& pomdp, const Plan& plan, std::size_t wanted,
                               double budget = shrinking_budget);

}  // namespace xieta
