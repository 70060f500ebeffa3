#include "plan/size_frontier.hpp"

#include <algorithm>

#include "plan/minimize.hpp"

namespace xieta {
SizedController sized(const Controller& controller, double value) {
  return {controller, minimized(controller).size(), value};
}

SizeFrontier without_dominated(SizeFrontier found) {
  std::ranges::stable_sort(
      found, {}, [](const SizedController& entry) { return std::pair(entry.size, -entry.value); });
  SizeFrontier frontier;
  for (SizedController& entry : found) {
    if (frontier.empty() || entry.value > frontier.back().value)
      frontier.push_back(std::move(entry));
  }
  return frontier;
}

std::size_t affordable_nodes(const Model& model) {
  constexpr double work_per_pair = 16, sweeps = 1'500, most_nodes = 200;
  const double inputs = model.symbols.inputs.size();
  const double per_node =
      work_per_pair * model.size() +
      2 * (model.branches.size() / inputs + inputs * model.symbols.outputs.size());
  return std::min(most_nodes, shrinking_budget / sweeps / per_node);
}

}  // namespace xieta
