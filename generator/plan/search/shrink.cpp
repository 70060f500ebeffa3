#include "plan/search/shrink.hpp"

#include <algorithm>
#include <optional>

namespace xieta {
namespace {

// How many evaluations improve() may make: after a removal, and at the start.
constexpr int after_removal = 4, at_start = 20;
// Shares of the gain over random inputs: what a removed node may cost unnoticed, what it must cost
// to be retried beyond the budget, and what a size may lose and still be chosen.
constexpr double harmless_loss = 2e-4, grave_loss = 4e-3, tolerable_loss = 0.01;
// Shares of the budget: at the start, and for each step.
constexpr double first_share = 0.25, step_share = 1.0 / 40;
constexpr int most_funded_steps = 40;
/// Each step drops one node in so many, or twice that share where the result cannot matter.
constexpr std::size_t nodes_per_dropped = 6;

}  // namespace

EvaluatedPlan smaller(const Pomdp& pomdp, const EvaluatedPlan& from, std::size_t count,
                      double& budget, double overdraft) {
  constexpr int max_tries = 5;
  const double gain = pomdp.rewards.gain(from.value());
  const auto loss_per_node = [&](const EvaluatedPlan& to) {
    return (from.value() - to.value()) / (from.plan.size() - to.plan.size());
  };
  std::optional<EvaluatedPlan> best;
  std::size_t skipped = 0;
  for (int attempt = 0; attempt < max_tries; ++attempt) {
    EvaluatedPlan next = evaluated(pomdp, without_cheapest(pomdp, from, count, skipped, budget),
                                   from.evaluation, budget);
    if (next.plan.size() == from.plan.size()) break;
    improve(pomdp, next, after_removal, budget);
    if (!best || loss_per_node(next) < loss_per_node(*best)) best = std::move(next);
    if (loss_per_node(*best) <= harmless_loss * gain ||
        budget < (loss_per_node(*best) > grave_loss * gain ? overdraft : 0)) {
      break;
    }
    skipped += count == 1 ? 1 : 0;
    count = fewer(count);
  }
  return best.value_or(from);
}

std::vector<ValuedPlan> shrink(const Pomdp& pomdp, const Plan& plan, double budget) {
  double allowance = first_share * budget;
  EvaluatedPlan candidate = evaluated(pomdp, plan, {}, allowance);
  improve(pomdp, candidate, at_start, allowance);
  const double nearly_best =
      candidate.value() - tolerable_loss * pomdp.rewards.gain(candidate.value());

  std::vector<ValuedPlan> plans;
  for (int step = 0;; ++step) {
    const std::size_t size = candidate.plan.size();
    plans.push_back({ready_for_surprises(pomdp, candidate), candidate.value()});
    // Below the sizes that could be chosen, the rest only shows what fewer states would cost.
    const bool matters = candidate.value() >= nearly_best;
    if (step < most_funded_steps) allowance += step_share * budget;
    const std::size_t count =
        std::max<std::size_t>(1, (allowance > 0 || matters ? size : 2 * size) / nodes_per_dropped);
    candidate = smaller(pomdp, candidate, count, allowance, matters ? -budget / 2 : 0);
    if (candidate.plan.size() == size) return plans;
  }
}

}  // namespace xieta
