#include "plan/search/moves.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

#include "plan/search/lookahead.hpp"
#include "support/work.hpp"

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
Traffic traffic_of(const Pomdp& pomdp, const EvaluatedPlan& candidate, Plan& plan) {
  constexpr double surprise = 1e-6;
  std::vector<std::vector<Entry>> entries(plan.size());
  Eigen::MatrixXd flow = Eigen::MatrixXd::Identity(plan.size(), plan.size());
  entries[plan.start].push_back({&plan.start, pomdp.model.start});
  for (Node node : plan.nodes()) {
    PlanNode& vertex = plan.graph[node];
    const Belief visits = visits_to(candidate, node);
    const double total = mass(visits) + 1e-9;
    std::vector<Belief> outcomes = pomdp.outcomes(visits, vertex.input);
    for (Output output : ids<Output>(outcomes.size())) {
      Belief& traffic = outcomes[output];
      flow(std::size_t{node}, std::size_t{vertex.next[output]}) -=
          pomdp.discount * mass(traffic) / total;
      if (vertex.next[output] == node) continue;
      if (mass(traffic) < surprise * total) {
        traffic = pomdp.typical[vertex.input][output];
        for (StateWeight& entry : traffic) entry.probability *= surprise * total;
      }
      entries[vertex.next[output]].push_back({&vertex.next[output], std::move(traffic)});
    }
  }
  return {std::move(entries), flow.inverse()};
}

struct Replacement {
  Node node;
  double loss = HUGE_VAL;
};

/// The best node in place of `removed`. One that soon leads back to it looks as good, but would
/// close a loop and pay its small loss again and again, as when a counter no longer reaches its
/// end.
Replacement best_replacement(const Pomdp& pomdp, Lookahead& lookahead, const Traffic& traffic,
                             const Entry& entry, std::size_t removed, Mode mode) {
  const double present = lookahead.value(entry.traffic, Node(removed));
  constexpr double least_loss = 0.02;  // of the rewards' range, each time round such a loop
  const double looping = least_loss * pomdp.rewards.range * mass(entry.traffic);
  const std::vector<double>& scores = lookahead.scores(entry.traffic, mode);
  Replacement best;
  for (std::size_t node = 0; node < scores.size(); ++node) {
    const double repeats =
        1 / std::max(traffic.visits(removed, removed) - traffic.visits(node, removed), 1e-9);
    const double loss =
        std::max(present - scores[node], 0.0) * repeats + looping * std::max(repeats - 1, 0.0);
    if (node != removed && loss < best.loss) best = {Node(node), loss};
  }
  return best;
}

}  // namespace

Plan without_cheapest(const Pomdp& pomdp, const EvaluatedPlan& candidate, std::size_t count,
                      std::size_t skipped, double& budget) {
  Plan plan = candidate.plan;
  const Traffic traffic = traffic_of(pomdp, candidate, plan);
  Lookahead lookahead(pomdp, candidate.plan.graph, candidate.evaluation.values);
  const auto replacement = [&](const Entry& entry, Node node) {
    return best_replacement(pomdp, lookahead, traffic, entry, node, plan.graph[node].mode);
  };
  std::vector<std::pair<double, Node>> losses;
  for (Node node : plan.nodes()) {
    double loss = 0;
    for (const Entry& entry : traffic.entries[node]) loss += replacement(entry, node).loss;
    if (std::isfinite(loss)) losses.emplace_back(loss, node);
  }
  std::ranges::sort(losses);

  std::vector<bool> needed(plan.size());
  for (const auto& [loss, node] : std::span(losses).subspan(std::min(skipped, losses.size()))) {
    if (needed[node]) continue;
    lookahead.ban(node);
    for (const Entry& entry : traffic.entries[node]) {
      *entry.target = replacement(entry, node).node;
      needed[*entry.target] = true;
    }
    if (--count == 0) break;
  }
  budget -=
      scalar_step * lookahead.work() + 2 * std::pow(plan.size(), 2) * vector_loop_work(plan.size());
  return plan;
}

}  // namespace xieta
