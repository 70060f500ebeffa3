#include "solve/search/shrink.hpp"

#include <algorithm>
#include <cmath>

#include "solve/search/lookahead.hpp"
#include "solve/search/surprises.hpp"

namespace xieta {
namespace {

/// An edge into a node, or the start, with the states that the plant is in when it is taken.
struct Entry {
  Node* target;
  Belief traffic;
};

/// By node, leaving out its own loops. The entries point into `plan`, a copy of the candidate's.
std::vector<std::vector<Entry>> entries_of(const Dynamics& dynamics, const Candidate& candidate,
                                           Plan& plan) {
  constexpr double surprise = 1e-6;
  std::vector<std::vector<Entry>> entries(plan.size());
  entries[plan.start].push_back({&plan.start, dynamics.model.start});
  for (Node node : plan.nodes()) {
    Rule& rule = plan.rules[node];
    const Belief visits = visits_to(candidate, node);
    const double least = surprise * mass(visits) + 1e-12;
    std::vector<Belief> outcomes = dynamics.outcomes(visits, rule.input);
    for (Output output : ids<Output>(outcomes.size())) {
      if (rule.next[output] == node) continue;
      Belief& traffic = outcomes[output];
      if (mass(traffic) < least) {
        traffic = dynamics.typical[rule.input][output];
        for (Start& entry : traffic) entry.probability *= least;
      }
      entries[rule.next[output]].push_back({&rule.next[output], std::move(traffic)});
    }
  }
  return entries;
}

/// Removes up to `count` nodes, passing over the `skipped` cheapest. Each edge into one goes to the
/// next best node for its traffic.
Plan without_cheapest(const Dynamics& dynamics, const Candidate& candidate, std::size_t count,
                      std::size_t skipped, double& budget) {
  Plan plan = candidate.plan;
  const auto entries = entries_of(dynamics, candidate, plan);
  Lookahead lookahead(dynamics, candidate.plan.rules, candidate.evaluation.values);
  std::vector<std::pair<double, Node>> losses;
  for (Node node : plan.nodes()) {
    double loss = 0;
    lookahead.ban(node);
    for (const Entry& entry : entries[node]) {
      loss += lookahead.value(entry.traffic, node) -
              lookahead.best(entry.traffic, plan.rules[node].mode).value;
    }
    lookahead.ban(node, false);
    if (std::isfinite(loss)) losses.emplace_back(loss, node);
  }
  std::ranges::sort(losses);

  std::vector<bool> needed(plan.size());
  for (const auto& [loss, node] : std::span(losses).subspan(std::min(skipped, losses.size()))) {
    if (needed[node]) continue;
    lookahead.ban(node);
    for (const Entry& entry : entries[node]) {
      *entry.target = lookahead.best(entry.traffic, plan.rules[node].mode).node;
      needed[*entry.target] = true;
    }
    if (--count == 0) break;
  }
  budget -= 2 * lookahead.cost();
  return plan;
}

/// The best of a few ways to drop `count` nodes. The estimate of a removal's cost misses loops that
/// it closes, so a bad result is tried again without the nodes that looked cheapest.
Candidate smaller(const Dynamics& dynamics, const Candidate& from, std::size_t count, int tries,
                  double& budget) {
  const double harmless = 1e-4 * count * std::max(from.value() - dynamics.random_value, 0.0);
  std::optional<Candidate> best;
  for (int attempt = 0;
       attempt < tries && (!best || (budget > 0 && best->value() < from.value() - harmless));
       ++attempt) {
    Plan plan = without_cheapest(dynamics, from, count, attempt * count, budget);
    if (best && plan.rules == from.plan.rules && plan.start == from.plan.start) break;
    Candidate next = make_candidate(dynamics, std::move(plan), from.evaluation, budget);
    improve(dynamics, next, 1 + tries, budget);
    if (!best || next.value() > best->value()) best = std::move(next);
  }
  return *best;
}

}  // namespace

std::vector<ValuedPlan> shrink(const Dynamics& dynamics, const Plan& plan, std::size_t wanted,
                               double budget) {
  double allowance = budget / 4;
  Candidate candidate = make_candidate(dynamics, plan, {}, allowance);
  improve(dynamics, candidate, 20, allowance);

  std::vector<ValuedPlan> plans;
  for (allowance += budget / 20;; allowance += budget / 30) {
    const std::size_t size = candidate.plan.size();
    if (size == wanted) improve(dynamics, candidate, 40, allowance += budget / 4);
    plans.push_back({ready_for_surprises(dynamics, candidate), candidate.value()});
    std::size_t count = std::max<std::size_t>(1, size / (allowance > 0 ? 8 : 3));
    if (size > wanted) count = std::min(count, size - wanted);
    candidate = smaller(dynamics, candidate, count, size <= 48 ? 4 : 2, allowance);
    if (candidate.plan.size() == size) return plans;
  }
}

}  // namespace xieta
