#include "plan/size_frontier.hpp"

#include <algorithm>
#include <numbers>

#include "plan/search/forward_search.hpp"
#include "plan/search/point_based.hpp"
#include "plan/search/refine.hpp"

namespace xieta {
namespace {

/// With shrinking_budget, it was set for a quick search of about half a second.
constexpr double planning_budget = 1.15e9;
constexpr std::size_t fewest_nodes = 24;
/// One quick search looks no further ahead than this. Values over longer horizons settle slowly.
constexpr double short_discount = 0.99;
/// The shares of the effort for each of two stages of planning afresh, and for refining.
constexpr double stage_share = 0.125, refining_share = 1 - 2 * stage_share;
/// Room that was asked for is worth so many times more work to fill.
constexpr double zeal_for_room = 12;

using Plans = std::vector<ValuedPlan>;

void append(Plans& plans, Plans more) { std::ranges::move(more, std::back_inserter(plans)); }

/// From a shorter horizon, from forward search if a short one finds more, and from the seed.
Plans from_other_starts(const Pomdp& pomdp, std::size_t size, const SearchPlan& search) {
  constexpr double small_share = 0.1;
  const Task sooner = pomdp.task.reweighted(1, std::min(pomdp.discount, short_discount));
  const Pomdp hasty(pomdp.model, sooner);
  Plans plans = shrink(pomdp, BeliefPlanner(hasty, planning_budget).plan(size));
  const double best = std::ranges::max_element(plans, {}, &ValuedPlan::value)->value;
  if (best >= search.enough && !search.limit) return plans;
  if (plan_by_trials(pomdp, size, small_share * planning_budget).exact.value > best) {
    append(plans, shrink(pomdp, plan_by_trials(pomdp, size, planning_budget).compact));
  }
  const Controller* seed = search.seed;
  if (seed && !seed->is_randomised() && seed->size() * pomdp.task.size() <= size) {
    append(plans, shrink(pomdp, to_plan(*seed, pomdp.task), small_share * shrinking_budget));
  }
  return plans;
}

/// Searches from two sizes end in different optima, and the smaller has more left for its last
/// steps.
Plans quick_search(const Pomdp& pomdp, std::size_t size, const SearchPlan& search,
                   const Workers& workers) {
  constexpr std::size_t smaller_by = 3;
  auto found = workers.map("searching for controllers", 2, [&](std::size_t i) {
    return i == 0
               ? from_other_starts(pomdp, size, search)
               : shrink(pomdp, BeliefPlanner(pomdp, 2 * planning_budget).plan(size / smaller_by));
  });
  append(found[0], std::move(found[1]));
  return std::move(found[0]);
}

/// From a long forward search, cut down from `size` nodes or more.
Plans guided_plans(const Pomdp& pomdp, std::size_t size, double budget) {
  constexpr std::size_t fewest = 100, most_exact = 400;
  auto [compact, exact] = plan_by_trials(pomdp, std::max(size, fewest), budget);
  Plans plans = shrink(pomdp, compact, stage_share * work_of_effort / 2);
  if (exact.size() <= most_exact) plans.push_back(std::move(exact));
  return plans;
}

/// Ever larger plans, from `size` nodes up to the search's limit, for as long as they gain and the
/// budget lasts.
Plans growing_plans(const Pomdp& pomdp, std::size_t size, const SearchPlan& search, double budget) {
  constexpr int evaluations = 10, patience = 3;
  constexpr double noticeable = 5e-4;  // of what control is worth
  const std::size_t largest =
      std::min(search.limit.value_or(SIZE_MAX), most_evaluated_nodes(pomdp.model, pomdp.task));
  if (size > largest) return {};
  const BeliefPlanner planner(pomdp, budget);
  double allowance = search.limit ? zeal_for_room * budget : budget;
  Plans plans;
  double best = pomdp.rewards.random_value;
  for (int idle = 0; size <= largest && allowance > 0 && idle < patience && best < search.enough;
       size *= std::numbers::sqrt2) {
    EvaluatedPlan candidate = evaluated(pomdp, planner.plan(size), {}, allowance);
    improve(pomdp, candidate, evaluations, allowance);
    idle = candidate.value() > best + noticeable * pomdp.rewards.gain(best) ? 0 : idle + 1;
    best = std::max(best, candidate.value());
    plans.push_back({ready_for_surprises(pomdp, candidate), candidate.value()});
  }
  return plans;
}

}  // namespace

SizeFrontier search_frontier(const Model& model, const Task& task, const SearchPlan& search,
                             const Workers& workers) {
  const Pomdp pomdp(model, task);
  const std::size_t usual = std::max(affordable_nodes(model), fewest_nodes) + task.size();
  Plans plans = quick_search(pomdp, usual, search, workers);
  const auto is_done = [&] {
    return std::ranges::any_of(plans, [&](const ValuedPlan& each) {
      return each.size() <= search.limit.value_or(SIZE_MAX) && each.value >= search.enough;
    });
  };
  if (search.effort > 0 && !is_done()) {
    const double budget = search.effort * work_of_effort;
    // Where nothing can be refined, forward search gets a part of that work.
    const double spare =
        most_refined_nodes(pomdp, refining_share * budget) == 0 ? 2 * stage_share : 0;
    auto further = workers.map("searching further", 2, [&](std::size_t i) {
      return i == 0 ? guided_plans(pomdp, usual, (stage_share + spare) * budget)
                    : growing_plans(pomdp, usual, search, stage_share * budget);
    });
    append(plans, std::move(further[0]));
    if (!is_done()) plans = refined(pomdp, std::move(plans), refining_share * budget, workers);
    append(plans, std::move(further[1]));  // last, since these depend on the limit
  }
  SizeFrontier found;
  for (const auto& [plan, value] : plans)
    found.push_back(sized(to_controller(plan, model.symbols), value));
  return without_dominated(std::move(found));
}

}  // namespace xieta
