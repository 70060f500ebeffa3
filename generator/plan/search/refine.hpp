#pragma once

#include "plan/search/shrink.hpp"
#include "support/workers.hpp"

namespace xieta {

/// The best of `plans` at each size, smallest first, each worth more than the one before.
std::vector<ValuedPlan> best_by_size(std::vector<ValuedPlan> plans);

/// The largest plans that refined() works on with this budget. It is 0 if the model is too large.
std::size_t most_refined_nodes(const Pomdp& pomdp, double budget);

/// Looks for better small plans of every size, by iterated local search from these. It stops once
/// it no longer gains, or has spent `budget` on each of two threads. It knows of no limit on size,
/// so a larger limit can never end with a worse plan.
std::vector<ValuedPlan> refined(const Pomdp& pomdp, std::vector<ValuedPlan> plans, double budget,
                                const Workers& workers);

}  // namespace xieta
