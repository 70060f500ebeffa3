#include "solve/search/remove.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

#include "solve/search/lookahead.hpp"

namespace xieta {
namespace {

/// An edge into a node, or the start, with the states that the plant is in when it is taken.
struct Entry {
  Node* target;
  Belief traffic;
};

struct Traffic {
  std::vector<std::vector<Entry>> entries;  ///< By node, leaving out its own loops.
  Eigen::MatrixXd visits;  ///< To the column's node, discounted, starting from the row's.
};

/// The entries point into `plan`, a copy of the candidate's.
Traffic traffic_of(const Dynamics& dynamics, const Candidate& candidate, Plan& plan) {
  constexpr double surprise = 1e-6;
  std::vector<std::vector<Entry>> entries(plan.size());
  Eigen::MatrixXd flow = Eigen::MatrixXd::Identity(plan.size(), plan.size());
  entries[plan.start].push_back({&plan.start, dynamics.model.start});
  for (Node node : plan.nodes()) {
    Rule& rule = plan.rules[node];
    const Belief visits = visits_to(candidate, node);
    const double total = mass(visits) + 1e-9;
    std::vector<Belief> outcomes = dynamics.outcomes(visits, rule.input);
    for (Output output : ids<Output>(outcomes.size())) {
      Belief& traffic = outcomes[output];
      flow(std::size_t{node}, std::size_t{rule.next[output]}) -=
          dynamics.discount * mass(traffic) / total;
      if (rule.next[output] == node) continue;
      if (mass(traffic) < surprise * total) {
        traffic = dynamics.typical[rule.input][output];
        for (Start& entry : traffic) entry.probability *= surprise * total;
      }
      entries[rule.next[output]].push_back({&rule.next[output], std::move(traffic)});
    }
  }
  return {std::move(entries), flow.inverse()};
}

struct Detour {
  Node node;
  double loss = HUGE_VAL;
};

/// The best node in place of `removed`. One that soon leads back to it looks as good, but would
/// close a loop and pay its small loss again and again, as when a counter no longer reaches its
/// end.
Detour best_detour(const Dynamics& dynamics, Lookahead& lookahead, const Traffic& traffic,
                   const Entry& entry, std::size_t removed, Mode mode) {
  const double present = lookahead.value(entry.traffic, Node(removed));
  const double drift = 0.02 * dynamics.reward_range * mass(entry.traffic);
  const std::vector<double>& scores = lookahead.scores(entry.traffic, mode);
  Detour best;
  for (std::size_t node = 0; node < scores.size(); ++node) {
    const double repeats =
        1 / std::max(traffic.visits(removed, removed) - traffic.visits(node, removed), 1e-9);
    const double loss =
        std::max(present - scores[node], 0.0) * repeats + drift * std::max(repeats - 1, 0.0);
    if (node != removed && loss < best.loss) best = {Node(node), loss};
  }
  return best;
}

}  // namespace

Plan without_cheapest(const Dynamics& dynamics, const Candidate& candidate, std::size_t count,
                      std::size_t skipped, double& budget) {
  Plan plan = candidate.plan;
  const Traffic traffic = traffic_of(dynamics, candidate, plan);
  Lookahead lookahead(dynamics, candidate.plan.rules, candidate.evaluation.values);
  const auto detour = [&](const Entry& entry, Node node) {
    return best_detour(dynamics, lookahead, traffic, entry, node, plan.rules[node].mode);
  };
  std::vector<std::pair<double, Node>> losses;
  for (Node node : plan.nodes()) {
    double loss = 0;
    for (const Entry& entry : traffic.entries[node]) loss += detour(entry, node).loss;
    if (std::isfinite(loss)) losses.emplace_back(loss, node);
  }
  std::ranges::sort(losses);

  std::vector<bool> needed(plan.size());
  for (const auto& [loss, node] : std::span(losses).subspan(std::min(skipped, losses.size()))) {
    if (needed[node]) continue;
    lookahead.ban(node);
    for (const Entry& entry : traffic.entries[node]) {
      *entry.target = detour(entry, node).node;
      needed[*entry.target] = true;
    }
    if (--count == 0) break;
  }
  budget -= 4 * lookahead.cost() + 0.3 * std::pow(plan.size(), 3);
  return plan;
}

}  // namespace xieta
