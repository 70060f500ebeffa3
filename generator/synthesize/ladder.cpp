#include "synthesize/ladder.hpp"

#include <algorithm>
#include <cmath>

#include "solve/minimize.hpp"
#include "solve/search/coarsen.hpp"
#include "solve/search/point_based.hpp"
#include "solve/search/shrink.hpp"

namespace xieta {
namespace {

/// Budgets are roughly in nanoseconds, but counted and not timed.
constexpr double planning_budget = 2.5e8;
constexpr double shrinking_budget = 3e8;
constexpr std::size_t most_nodes = 200;
constexpr std::size_t fewest_nodes = 24;
/// A controller that loses track of the state may meet each state in each of its nodes, and its
/// exact value takes time and memory for every such pair. The larger number is for a limit that
/// asks for it.
constexpr std::size_t routine_pairs = 200'000;
constexpr std::size_t most_pairs = 4'000'000;

Rung make_rung(const Controller& controller, double value) {
  return {controller, minimized(controller).size(), value};
}

Ladder without_dominated(Ladder rungs) {
  std::ranges::stable_sort(rungs, {},
                           [](const Rung& rung) { return std::pair(rung.size, -rung.value); });
  Ladder ladder;
  for (Rung& rung : rungs) {
    if (ladder.empty() || rung.value > ladder.back().value) ladder.push_back(std::move(rung));
  }
  return ladder;
}

/// How many nodes can be evaluated against every state some thousands of times.
std::size_t affordable_nodes(const Model& model) {
  const double per_node =
      model.size() * 2 + 0.2 * model.branches.size() / model.symbols.inputs.size();
  const double steps = model.symbols.inputs.size() * model.symbols.outputs.size();
  return std::min<double>(most_nodes, shrinking_budget / 1'500 / (per_node + steps / 4));
}

}  // namespace

Ladder search_ladder(const Model& model, const Task& task, std::size_t wanted,
                     const Workers& workers) {
  const Dynamics dynamics(model, task);
  const std::size_t largest = std::max(affordable_nodes(model), fewest_nodes) + task.size();
  // Searches from two sizes end in different optima, and the smaller has more left for its last
  // steps.
  const std::vector<std::size_t> sizes{largest, largest / 3};
  const auto found = workers.map("searching for controllers", sizes.size(), [&](std::size_t i) {
    return shrink(dynamics, plan_on_beliefs(dynamics, sizes[i], planning_budget * (i + 1) / 1.5),
                  wanted, shrinking_budget);
  });
  Ladder rungs;
  for (const auto& plans : found) {
    for (const auto& [plan, value] : plans) {
      rungs.push_back(make_rung(to_controller(plan, model.symbols), value));
    }
  }
  return without_dominated(std::move(rungs));
}

Ladder ladder_below(const Controller& best, const Model& model, const Task& task,
                    std::size_t wanted, const Appraisal& appraise, bool rewire) {
  Ladder rungs{make_rung(best, appraise(best))};
  const auto add = [&](const Plan& plan) {
    const Controller controller = to_controller(plan, model.symbols);
    rungs.push_back(make_rung(controller, appraise(controller)));
  };
  Plan plan = to_plan(minimized(best), task);
  const std::size_t affordable = rewire ? affordable_nodes(model) : 0;
  const bool too_large = wanted < rungs.front().size;
  const std::size_t routine = routine_pairs / model.size();
  if (plan.size() > affordable && (too_large || routine > 0)) {
    const Coarsener coarsen(model, task, plan);
    std::size_t size = plan.size();
    if (too_large) add(plan = coarsen(size = std::min(wanted, most_pairs / model.size())));
    while (size > std::max<std::size_t>(affordable, 1)) {
      // Below a size that loses much, only a limit makes going on worth its time.
      const double lost = rungs.front().value - rungs.back().value;
      if (!too_large && lost > 0.05 * std::abs(rungs.front().value)) break;
      add(plan = coarsen(size = std::max(std::min(size / 2, routine), affordable)));
    }
  }
  if (plan.size() <= affordable) {
    for (const auto& [smaller, value] :
         shrink(Dynamics(model, task), plan, wanted, shrinking_budget)) {
      add(smaller);
    }
  }
  return without_dominated(std::move(rungs));
}

}  // namespace xieta
