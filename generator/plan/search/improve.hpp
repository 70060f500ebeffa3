#pragma once

#include "plan/search/evaluated_plan.hpp"

namespace xieta {

/// How many changes to try next, when so many at once did harm: a third.
inline std::size_t fewer(std::size_t count) {
  constexpr std::size_t divisor = 3;
  return (count + divisor - 1) / divisor;
}

/// Gives nodes the input and edges that suit the states they are visited in. That also changes the
/// visits, so a change stays only if evaluation confirms it. Makes at most `attempts` evaluations.
void improve(const Pomdp& pomdp, EvaluatedPlan& candidate, int attempts, double& budget);

}  // namespace xieta
