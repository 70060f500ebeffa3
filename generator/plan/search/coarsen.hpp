#pragma once

#include "plan/search/policy_graph.hpp"

namespace xieta {

/// Cuts down plans that are too large to evaluate node against state. It keeps the busiest nodes,
/// and each other one gives way to the kept node that acts like it for longest.
class Coarsener {
 public:
  /// `plan` comes from to_plan().
  Coarsener(const Model& model, const Task& task, const Plan& plan);

  /// At most `size` nodes, unless the task has more modes than that.
  Plan operator()(std::size_t size) const;

 private:
  Plan plan_;
  std::vector<Node> busiest_first_;
  /// By depth and node. Nodes of one class send the same inputs for that many steps.
  std::vector<std::vector<std::size_t>> classes_;
};

}  // namespace xieta
