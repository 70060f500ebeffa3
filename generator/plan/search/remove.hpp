#pragma once

#include "plan/search/improve.hpp"

namespace xieta {

/// Cuts off up to `count` of the nodes that look cheapest to lose, passing over the first
/// `skipped`. Each edge into one goes to the next best node for its traffic.
Plan without_cheapest(const Pomdp& pomdp, const EvaluatedPlan& candidate, std::size_t count,
                      std::size_t skipped, double& budget);

}  // namespace xieta
