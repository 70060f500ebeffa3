#include "plan/search/refine.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace xieta {
namespace {

// All were set on benchmarks/planning and on the field's benchmarks.
/// Two searches go their own ways for a round, and then share what they found. A round takes at
/// most this work, this share of the budget, and so many trials.
constexpr std::size_t searches = 2;
constexpr double round_work = 3e9, round_share = 0.25;
constexpr int trials_a_round = 30;
/// The search ends after so many rounds in which no size gained this share of what control is
/// worth.
constexpr int idle_rounds = 2;
constexpr double noticeable = 1e-3;
/// Trials have up to this many nodes, or fewer if one would take more than a round. On a model so
/// large that only a few nodes are left, there are none.
constexpr std::size_t largest_trial = 48, least_worth_trying = 8;
constexpr int evaluations_a_trial = 2;
/// The share of trials that put in random nodes, and how many at most.
constexpr double inserting_share = 0.1;
constexpr std::size_t most_inserted = 5;

/// How much of a plan a trial forgets, and how many steps it takes to recover.
struct Softening {
  double noise;
  int steps;
};
constexpr std::array<Softening, 4> softenings{{{0.1, 60}, {0.3, 100}, {0.5, 120}, {1, 150}}};

double round_allowance(double budget) { return std::min(round_work, round_share * budget); }

/// The best plan of at most this size, or null.
const ValuedPlan* best_within(const std::vector<ValuedPlan>& plans, std::size_t size) {
  const auto larger = std::ranges::upper_bound(plans, size, {}, &ValuedPlan::size);
  return larger == plans.begin() ? nullptr : &*std::prev(larger);
}

/// More nodes usually gain less and less. So a size holds promise as far as it lies below a chord
/// between two others.
double promise(const std::vector<ValuedPlan>& plans, std::size_t size) {
  const double value = best_within(plans, size)->value;
  double highest = value;
  for (const ValuedPlan& low : plans) {
    for (const ValuedPlan& high : plans) {
      if (low.size() >= size || high.size() <= size) continue;
      highest = std::max(
          highest,
          std::lerp(low.value, high.value, 1.0 * (size - low.size()) / (high.size() - low.size())));
    }
  }
  return highest - value;
}

/// Adds copies of nodes, which no edge leads to yet.
EvaluatedPlan with_spare_nodes(EvaluatedPlan candidate, std::size_t size, Random& random) {
  Plan& plan = candidate.plan;
  std::vector<Node> columns;
  for (Node node : plan.nodes()) columns.push_back(node);
  while (plan.size() < size) {
    columns.push_back(columns[random.below(columns.size())]);
    plan.graph.push_back(plan.graph[columns.back()]);
  }
  candidate.evaluation = candidate.evaluation.restricted(columns);
  return candidate;
}

class LocalSearch {
 public:
  LocalSearch(const Pomdp& pomdp, std::vector<ValuedPlan> plans, std::uint64_t seed, double budget)
      : pomdp_(pomdp), plans_(std::move(plans)), random_(seed), budget_(budget) {}

  std::vector<ValuedPlan> run(std::size_t largest) && {
    const double smallest = plans_.front().size();
    const auto draw = [&]() -> std::size_t {
      return std::lround(
          std::lerp(smallest + 1, largest, random_.unit() * std::sqrt(random_.unit())));
    };
    for (int trial = 0; trial < trials_a_round && budget_ > 0; ++trial) {
      const std::size_t one = draw(), other = draw();
      // Every other trial goes by chance alone, since a size can be poor for good reason.
      try_size(trial % 2 == 0 && promise(plans_, other) > promise(plans_, one) ? other : one);
    }
    return std::move(plans_);
  }

 private:
  /// The best plan that fits, or a larger one cut down. Its evaluation is only a first guess.
  EvaluatedPlan parent_for(std::size_t size) {
    const ValuedPlan* parent = best_within(plans_, size);
    if (parent != &plans_.back() && parent[1].size() <= 2 * size && random_.below(2) == 0) ++parent;
    EvaluatedPlan candidate = evaluated(pomdp_, parent->plan, {}, budget_);
    while (candidate.plan.size() > size) {
      const std::size_t before = candidate.plan.size();
      candidate.plan = without_cheapest(pomdp_, candidate, before - size, 0, budget_);
      candidate.evaluation = candidate.evaluation.restricted(prune(candidate.plan));
      if (candidate.plan.size() == before) break;
    }
    return candidate;
  }

  void try_size(std::size_t size) {
    EvaluatedPlan candidate = parent_for(size);
    if (random_.unit() < inserting_share) {
      candidate =
          with_random_nodes(pomdp_, candidate, 1 + random_.below(most_inserted), random_, budget_);
    } else {
      const auto [noise, steps] = softenings[random_.below(softenings.size())];
      candidate = with_spare_nodes(std::move(candidate), size, random_);
      candidate = evaluated(pomdp_, softened(pomdp_, candidate, noise, steps, random_),
                            candidate.evaluation, budget_);
      budget_ -= steps * softening_work(pomdp_, size);
    }
    improve(pomdp_, candidate, evaluations_a_trial, budget_);

    // A plan that is the best of its size may well give the best of the next smaller.
    while (keep(candidate)) {
      candidate = evaluated(pomdp_, without_cheapest(pomdp_, candidate, 1, 0, budget_),
                            candidate.evaluation, budget_);
    }
  }

  bool keep(const EvaluatedPlan& candidate) {
    const ValuedPlan* rival = best_within(plans_, candidate.plan.size());
    if (rival && candidate.value() <= rival->value + negligible_change(pomdp_)) return false;
    plans_.push_back({ready_for_surprises(pomdp_, candidate), candidate.value()});
    plans_ = best_by_size(std::move(plans_));
    return true;
  }

  const Pomdp& pomdp_;
  std::vector<ValuedPlan> plans_;
  Random random_;
  double budget_;
};

}  // namespace

std::vector<ValuedPlan> best_by_size(std::vector<ValuedPlan> plans) {
  std::ranges::stable_sort(
      plans, {}, [](const ValuedPlan& each) { return std::pair(each.size(), -each.value); });
  std::vector<ValuedPlan> best;
  for (ValuedPlan& each : plans) {
    if (best.empty() || each.value > best.back().value) best.push_back(std::move(each));
  }
  return best;
}

std::size_t most_refined_nodes(const Pomdp& pomdp, double budget) {
  for (std::size_t size = largest_trial; size >= least_worth_trying; --size) {
    if (softenings.back().steps * softening_work(pomdp, size) <= round_allowance(budget))
      return size;
  }
  return 0;
}

std::vector<ValuedPlan> refined(const Pomdp& pomdp, std::vector<ValuedPlan> plans, double budget,
                                const Workers& workers) {
  plans = best_by_size(std::move(plans));
  const double allowance = round_allowance(budget);
  const std::size_t largest = most_refined_nodes(pomdp, budget);
  if (largest <= plans.front().size() || pomdp.rewards.range == 0) return plans;

  std::uint64_t seed = 0;
  for (int idle = 0; idle < idle_rounds && budget > 0; budget -= allowance, seed += searches) {
    const double progress = noticeable * pomdp.rewards.gain(plans.back().value);
    std::vector<ValuedPlan> found = plans;
    ++idle;
    for (auto& own : workers.map("refining controllers", searches, [&](std::size_t i) {
           return LocalSearch(pomdp, plans, seed + i, allowance).run(largest);
         })) {
      for (ValuedPlan& each : own) {
        const ValuedPlan* rival = best_within(plans, each.size());
        if (!rival || each.value > rival->value + progress) idle = 0;
        found.push_back(std::move(each));
      }
    }
    plans = best_by_size(std::move(found));
  }
  return plans;
}

}  // namespace xieta
