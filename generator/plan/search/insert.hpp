#pragma once

#include "plan/search/improve.hpp"
#include "support/random.hpp"

namespace xieta {

/// Puts up to `count` nodes with random inputs in a row on one edge, picked by its traffic. Several
/// at once can reach a rhythm, such as "wait twice, then send", that is worse at every step on the
/// way.
EvaluatedPlan with_random_nodes(const Pomdp& pomdp, const EvaluatedPlan& candidate,
                                std::size_t count, Random& random, double& budget);

}  // namespace xieta
