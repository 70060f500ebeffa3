#pragma once

#include "plan/search/evaluated_plan.hpp"

namespace xieta {

struct Turn {
  const EvaluatedPlan& member;
  double share;
};

/// One controller that takes turns among several. At each step, with probability `rate`, it draws
/// anew whose turn it is, and carries on in that one's best node for what it then believes.
Controller taking_turns(const std::vector<Turn>& turns, double rate, const Pomdp& pomdp);

}  // namespace xieta
