#include "plan/search/moves.hpp"

#include <algorithm>

#include "plan/search/lookahead.hpp"
#include "support/work.hpp"

namespace xieta {
namespace {

struct Change {
  double gain;  ///< If the visits stayed as they are.
  Node node;
  PlanNode vertex;
};

/// The most promising first.
std::vector<Change> promising_changes(const Pomdp& pomdp, const EvaluatedPlan& candidate,
                                      double least_gain, double& budget) {
  Lookahead lookahead(pomdp, candidate.plan.graph, candidate.evaluation.values);
  std::vector<Change> changes;
  for (Node node : candidate.plan.nodes()) {
    const PlanNode& vertex = candidate.plan.graph[node];
    const BeliefPoint point(pomdp, visits_to(candidate, node), vertex.mode,
                            pomdp.rewards.choices[vertex.mode]);
    if (point.belief.empty()) continue;
    double present = pomdp.reward(point.belief, vertex.mode, vertex.input);
    for (Output output : ids<Output>(pomdp.outputs())) {
      present += pomdp.discount *
                 lookahead.value(point.outcomes[vertex.input][output], vertex.next[output]);
    }
    auto [better, value] = lookahead.back_up(point);
    if (value - present > least_gain) changes.push_back({value - present, node, std::move(better)});
    budget -= 2 * scalar_step * point.belief.size() * pomdp.model.branches.size() / pomdp.states();
  }
  budget -= lookahead.work();
  std::ranges::stable_sort(changes, std::greater(), &Change::gain);
  return changes;
}

}  // namespace

void improve(const Pomdp& pomdp, EvaluatedPlan& candidate, int attempts, double& budget) {
  const double least_gain = negligible_change(pomdp);
  for (bool improved = true; improved && attempts > 0 && budget > 0;) {
    const std::vector<Change> changes = promising_changes(pomdp, candidate, least_gain, budget);
    improved = false;
    // All at once; failing that, the better third of them, and so on down to one at a time.
    std::size_t first = 0;
    for (std::size_t count = changes.size();
         first < changes.size() && !improved && attempts-- > 0;) {
      Plan plan = candidate.plan;
      for (const Change& change : std::span(changes).subspan(first, count)) {
        plan.graph[change.node] = change.vertex;
      }
      EvaluatedPlan changed = evaluated(pomdp, std::move(plan), candidate.evaluation, budget);
      improved = changed.value() > candidate.value() + least_gain;
      if (improved) candidate = std::move(changed);
      first += count == 1 ? 1 : 0;
      count = fewer(count);
    }
  }
}

}  // namespace xieta
