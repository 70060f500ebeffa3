#include "solve/search/shrink.hpp"

#include <algorithm>
#include <optional>

#include "solve/search/insert.hpp"
#include "solve/search/remove.hpp"
#include "solve/search/surprises.hpp"

namespace xieta {
namespace {

/// Drops up to `count` nodes. Costs are only estimated, so a removal that did harm is tried again
/// with fewer nodes, and then with others, for as long as the budget stays above `overdraft`.
Candidate smaller(const Dynamics& dynamics, const Candidate& from, std::size_t count,
                  double& budget, double overdraft) {
  constexpr int max_tries = 5;
  const double harmless = 2e-4 * std::max(from.value() - dynamics.random_value, 0.0);
  const auto loss_per_node = [&](const Candidate& to) {
    return (from.value() - to.value()) / (from.plan.size() - to.plan.size());
  };
  std::optional<Candidate> best;
  std::size_t skipped = 0;
  for (int attempt = 0; attempt < max_tries; ++attempt) {
    Candidate next =
        make_candidate(dynamics, without_cheapest(dynamics, from, count, skipped, budget),
                       from.evaluation, budget);
    if (next.plan.size() == from.plan.size()) break;
    improve(dynamics, next, 4, budget);
    if (!best || loss_per_node(next) < loss_per_node(*best)) best = std::move(next);
    if (loss_per_node(*best) <= harmless ||
        budget < (loss_per_node(*best) > 20 * harmless ? overdraft : 0)) {
      break;
    }
    skipped += count == 1 ? 1 : 0;
    count = (count + 2) / 3;
  }
  return best.value_or(from);
}

/// Removal alone can skip past the wanted size, or end in a poor optimum. This adds nodes at random
/// and takes the surplus away again, keeping what gains.
Candidate best_within(const Dynamics& dynamics, Candidate best, std::size_t wanted, double budget) {
  constexpr int max_tries = 300;
  Random random(1);
  for (int attempt = 0; attempt < max_tries && budget > 0; ++attempt) {
    const std::size_t room = std::min<std::size_t>(wanted + 1 - best.plan.size(), 5);
    Candidate next = with_random_nodes(dynamics, best, 1 + random.below(room), random, budget);
    improve(dynamics, next, 6, budget);
    if (next.plan.size() > wanted) next = smaller(dynamics, next, 1, budget, 0);
    if (next.plan.size() <= wanted && next.value() > best.value()) best = std::move(next);
  }
  return best;
}

}  // namespace

std::vector<ValuedPlan> shrink(const Dynamics& dynamics, const Plan& plan, std::size_t wanted,
                               double budget) {
  double allowance = budget / 4;
  Candidate candidate = make_candidate(dynamics, plan, {}, allowance);
  improve(dynamics, candidate, 20, allowance);
  const double nearly_best = candidate.value() - 0.01 * (candidate.value() - dynamics.random_value);

  const bool limited = wanted < candidate.plan.size();
  std::vector<ValuedPlan> plans;
  for (int step = 0;; ++step) {
    const std::size_t size = candidate.plan.size();
    if (limited && size <= wanted && plans.back().plan.size() > wanted) {
      improve(dynamics, candidate, 40, allowance += budget / 4);
      const Candidate best = best_within(dynamics, candidate, wanted, budget / 2);
      plans.push_back({ready_for_surprises(dynamics, best), best.value()});
    }
    plans.push_back({ready_for_surprises(dynamics, candidate), candidate.value()});

    // Below the sizes that could be chosen, the rest only shows what fewer states would cost.
    const bool matters =
        size > wanted || (wanted >= plan.size() && candidate.value() >= nearly_best);
    if (step < 40) allowance += budget / (size > wanted ? 8 : 40);
    std::size_t count = std::max<std::size_t>(1, size / (allowance > 0 || matters ? 6 : 3));
    if (size > wanted) count = std::min(count, size - wanted);
    candidate = smaller(dynamics, candidate, count, allowance, matters ? -budget / 2 : 0);
    if (candidate.plan.size() == size) return plans;
  }
}

}  // namespace xieta
