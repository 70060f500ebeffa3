#pragma once

#include <compare>
#include <vector>

#include "domain/controller.hpp"
#include "domain/task.hpp"

namespace xieta {

/// A controller's node that knows the task's mode. It sends an input that the mode allows, and each
/// edge leads to a node of the mode that follows, so no plan can break a prohibition.
struct PlanNode {
  Mode mode;
  Input input;
  std::vector<Node> next;  ///< By output.

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison with 0
  auto operator<=>(const PlanNode&) const = default;
};

/// A controller while it is being searched for: a policy graph.
struct Plan {
  std::vector<PlanNode> graph;
  Node start;

  std::size_t size() const { return graph.size(); }
  auto nodes() const { return ids<Node>(size()); }
};

Plan to_plan(const Controller& controller, const Task& task);
Controller to_controller(const Plan& plan, const Symbols& symbols);

/// Drops the nodes that the start does not reach, and returns the old numbers of those that stay.
std::vector<Node> prune(Plan& plan);

}  // namespace xieta
