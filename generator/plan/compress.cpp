#include "plan/size_frontier.hpp"

#include <algorithm>
#include <cmath>

#include "markov/discounted.hpp"
#include "markov/loop.hpp"
#include "plan/minimize.hpp"
#include "plan/search/coarsen.hpp"
#include "plan/search/refine.hpp"

namespace xieta {
namespace {

/// A controller's value takes time and memory for each pair of state and node that the loop
/// reaches. Where the state is the recent past, those are hardly more than the states. But a
/// controller that loses track for good meets each state in each of its nodes.
constexpr std::size_t pairs_per_state = 2;
constexpr std::size_t routine_pairs = 200'000;

/// Without a limit, coarsening goes down by this factor until it loses this share of the gain.
constexpr double shrink_factor = 2.0 / 3, poor_share = 0.05;
/// Of the effort. The search starts from the optimum, and each result is then valued exactly.
constexpr double refining_share_if_tracked = 0.1;

}  // namespace

SizeFrontier compress_tracked(const Controller& best, const Model& model, const Task& task,
                              const Model& product, SizeLimit limit, double effort,
                              const Workers& workers) {
  SizeFrontier found;
  const auto add = [&](const Controller& controller, std::size_t most_pairs) {
    const auto loop =
        close_loop_within(product, controller, task.discount(), Reading::bounds, most_pairs);
    if (!loop) return false;
    found.push_back(sized(controller, from_start(product, solve_discounted(loop->game).values)));
    found.back().is_exact = model.bounds.empty();
    return true;
  };
  add(best, SIZE_MAX);
  Plan plan = to_plan(minimized(best), task);
  // Rewiring goes by the model's own probabilities, which a worst case ignores.
  const std::size_t rewirable = model.bounds.empty() ? affordable_nodes(model) : 0;

  const bool limited = limit.nodes < found.front().size;
  if (plan.size() > rewirable) {
    const Coarsener coarsen(model, task, plan);
    // To `size` nodes or, if their loop is too large, to as many as are sure to fit. Returns which.
    const auto step_down = [&](std::size_t size, std::size_t spare_pairs) {
      const std::size_t pairs = spare_pairs + pairs_per_state * product.size();
      const std::size_t safe = std::max(pairs / model.size(), rewirable);
      while (
          !add(to_controller(plan = coarsen(size), model.symbols), size <= safe ? SIZE_MAX : pairs))
        size = safe;
      return size;
    };

    const double poor = limited ? -HUGE_VAL
                                : std::lerp(found.front().value,
                                            ExpectedRewards(model, task).random_value, poor_share);
    std::size_t size =
        limited ? step_down(std::max(limit.nodes, rewirable), limit.pairs) : plan.size();
    while (size > std::max<std::size_t>(rewirable, 1) && found.back().value >= poor) {
      const std::size_t smaller = (limited ? 0.5 : shrink_factor) * size;
      size = step_down(std::max(smaller, rewirable), routine_pairs);
    }
  }
  if (plan.size() <= rewirable) {
    const Pomdp pomdp(model, task);
    for (const ValuedPlan& each :
         refined(pomdp, shrink(pomdp, plan),
                 limited ? refining_share_if_tracked * effort * work_of_effort : 0, workers)) {
      add(to_controller(each.plan, model.symbols), SIZE_MAX);
    }
  }
  return without_dominated(std::move(found));
}

}  // namespace xieta
