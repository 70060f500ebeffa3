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

/// Alpha vectors: the values of some policies over one horizon, and the first step of each.
struct ValueFunction {
  std::vector<PlanNode> graph;
  PairTable values;
};

/// Plans for a model whose state is hidden: point-based value iteration (PBVI), on the beliefs that
/// its own policy reaches.
class BeliefPlanner {
 public:
  /// `pomdp` must outlive this. `budget` is in the units of support/work.hpp.
  BeliefPlanner(const Pomdp& pomdp, double budget);

  /// The policy, unrolled into about `size` nodes, or fewer if it needs no more.
  Plan plan(std::size_t size) const { return unrolled(size, 0).plan; }

 private:
  Unrolled unrolled(std::size_t size, double exploration) const;

  const Pomdp& pomdp_;
  Shortlist shortlist_;
  ValueFunction function_;
};

}  // namespace xieta
