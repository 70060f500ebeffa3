#include "plan/search/shrink.hpp"

#include <algorithm>
#include <optional>

namespace xieta {
namespace {

// How many evaluations improve() may make: after a removal, after an insertion, at the start, and
// at the wanted size.
constexpr int after_removal = 4, after_insertion = 6, at_start = 20, at_wanted = 40;
// Shares of the gain over random inputs: what a removed node may cost unnoticed, what it must cost
// to be retried beyond the budget, and what a size may lose and still be chosen.
constexpr double harmless_loss = 2e-4, grave_loss = 4e-3, tolerable_loss = 0.01;
// Shares of the budget: at the start and at the wanted size, and for each step above and below it.
constexpr double first_share = 0.25, step_share_above = 1.0 / 8, step_share_below = 1.0 / 40;
constexpr int most_funded_steps = 40;
/// Each step drops one node in so many, or twice that share where the result cannot matter.
constexpr std::size_t nodes_per_dropped = 6;

/// Drops up to `count` nodes. Costs are only estimated, so a removal that did harm is tried again
/// with fewer nodes, and then with others, for as long as the budget stays above `overdraft`.
EvaluatedPlan smaller(const Pomdp& pomdp, const EvaluatedPlan& from, std::size_t count,
                      double& budget, double overdraft) {
  constexpr int max_tries = 5;
  const double gain = std::max(from.value() - pomdp.rewards.random_value, 0.0);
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

/// Removal alone can skip past the wanted size, or end in a poor optimum. This adds nodes at random
/// and takes the surplus away again, keeping what gains.
EvaluatedPlan best_within(const Pomdp& pomdp, EvaluatedPlan best, std::size_t wanted,
                          double budget) {
  constexpr int max_tries = 300;
  constexpr std::size_t most_inserted = 5;
  Random random(1);
  for (int attempt = 0; attempt < max_tries && budget > 0; ++attempt) {
    const std::size_t room = std::min<std::size_t>(wanted + 1 - best.plan.size(), most_inserted);
    EvaluatedPlan next = with_random_nodes(pomdp, best, 1 + random.below(room), random, budget);
    improve(pomdp, next, after_insertion, budget);
    if (next.plan.size() > wanted) next = smaller(pomdp, next, 1, budget, 0);
    if (next.plan.size() <= wanted && next.value() > best.value()) best = std::move(next);
  }
  return best;
}

}  // namespace

std::vector<ValuedPlan> shrink(const Pomdp& pomdp, const Plan& plan, std::size_t wanted,
                               double budget) {
  double allowance = first_share * budget;
  EvaluatedPlan candidate = evaluated(pomdp, plan, {}, allowance);
  improve(pomdp, candidate, at_start, allowance);
  const double nearly_best =
      candidate.value() - tolerable_loss * (candidate.value() - pomdp.rewards.random_value);

  const bool limited = wanted < candidate.plan.size();
  std::vector<ValuedPlan> plans;
  for (int step = 0;; ++step) {
    const std::size_t size = candidate.plan.size();
    if (limited && size <= wanted && plans.back().plan.size() > wanted) {
      improve(pomdp, candidate, at_wanted, allowance += first_share * budget);
      const EvaluatedPlan best = best_within(pomdp, candidate, wanted, budget / 2);
      plans.push_back({ready_for_surprises(pomdp, best), best.value()});
    }
    plans.push_back({ready_for_surprises(pomdp, candidate), candidate.value()});

    // Below the sizes that could be chosen, the rest only shows what fewer states would cost.
    const bool matters =
        size > wanted || (wanted >= plan.size() && candidate.value() >= nearly_best);
    if (step < most_funded_steps) {
      allowance += budget * (size > wanted ? step_share_above : step_share_below);
    }
    std::size_t count =
        std::max<std::size_t>(1, (allowance > 0 || matters ? size : 2 * size) / nodes_per_dropped);
    if (size > wanted) count = std::min(count, size - wanted);
    candidate = smaller(pomdp, candidate, count, allowance, matters ? -budget / 2 : 0);
    if (candidate.plan.size() == size) return plans;
  }
}

}  // namespace xieta
