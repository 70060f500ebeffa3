#pragma once

#include "plan/search/improve.hpp"

namespace xieta {

/// Points the edges that the model never takes, and so has no opinion on. Each leads to the best
/// node for what such an output suggests, but never to one that would send the same input and be
/// just as surprised again.
Plan ready_for_surprises(const Pomdp& pomdp, const EvaluatedPlan& candidate);

}  // namespace xieta
