#pragma once

#include <functional>

#include "plan/search/lookahead.hpp"
#include "plan/search/shortlist.hpp"

namespace xieta {

using BeliefPolicy = std::function<Input(const BeliefPoint&)>;

/// A plan whose nodes are beliefs. Each edge leads to the node nearest its true next belief.
struct Unrolled {
  std::vector<BeliefPoint> points;  ///< By node.
  Plan plan;
};

/// Adds the beliefs that `policy` reaches, up to about `size` of them, and one at least for every
/// mode. An edge gets a node of its own in order of traffic times error, so a busy loop on which
/// the belief drifts slowly becomes a counter. `exploration` is the share of traffic that follows
/// other inputs.
Unrolled unroll(const Pomdp& pomdp, const Shortlist& shortlist, const BeliefPolicy& policy,
                std::size_t size, double exploration);

/// Plans for a model whose state is hidden: point-based value iteration (PBVI), on the beliefs that
/// its own policy reaches, and then that policy unrolled into about `size` nodes. `budget` is in
/// the units of support/work.hpp.
Plan plan_on_beliefs(const Pomdp& pomdp, std::size_t size, double budget);

}  // namespace xieta
