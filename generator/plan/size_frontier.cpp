#include "plan/size_frontier.hpp"

#include <algorithm>

#include "plan/minimize.hpp"
#include "plan/search/point_based.hpp"

namespace xieta {
namespace {

/// With shrinking_budget, it was set for a search of about half a second.
constexpr double planning_budget = 1.4e9;

/// A plan is kept small enough for that budget to pay for 1,500 sweeps of it.
constexpr double sweep_budget = shrinking_budget / 1'500;
constexpr std::size_t most_nodes = 200;
constexpr std::size_t fewest_nodes = 24;

}  // namespace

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
  constexpr double work_per_pair = 16;
  const double inputs = model.symbols.inputs.size();
  const double per_node =
      work_per_pair * model.size() +
      2 * (model.branches.size() / inputs + inputs * model.symbols.outputs.size());
  return std::min<double>(most_nodes, sweep_budget / per_node);
}

SizeFrontier search_frontier(const Model& model, const Task& task, std::size_t wanted,
                             const Workers& workers) {
  const Pomdp pomdp(model, task);
  const std::size_t largest = std::max(affordable_nodes(model), fewest_nodes) + task.size();
  constexpr std::size_t smaller_by = 3;
  // Searches from two sizes end in different optima, and the smaller has more left for its last
  // steps.
  const std::vector<std::size_t> sizes{largest, largest / smaller_by};
  const auto searches = workers.map("searching for controllers", sizes.size(), [&](std::size_t i) {
    return shrink(pomdp, plan_on_beliefs(pomdp, sizes[i], planning_budget * (i + 1)), wanted);
  });
  SizeFrontier found;
  for (const auto& plans : searches) {
    for (const auto& [plan, value] : plans) {
      found.push_back(sized(to_controller(plan, model.symbols), value));
    }
  }
  return without_dominated(std::move(found));
}

}  // namespace xieta
