#include "plan/search/moves.hpp"

#include <algorithm>
#include <optional>

namespace xieta {
namespace {

/// Leads on to `target` wherever the task's mode allows, and elsewhere to any node of the right
/// mode.
std::optional<PlanNode> node_before(const Pomdp& pomdp, const Plan& plan, Node target,
                                    Random& random) {
  const Mode mode = plan.graph[target].mode;
  const std::vector<Input>& choices = pomdp.rewards.choices[mode];
  PlanNode vertex{mode, choices[random.below(choices.size())]};
  for (Output output : ids<Output>(pomdp.outputs())) {
    const Mode next = pomdp.task.move(mode, {vertex.input, output}).next;
    const auto other = std::ranges::find(plan.graph, next, &PlanNode::mode);
    if (other == plan.graph.end()) return std::nullopt;
    vertex.next.push_back(next == mode ? target : Node(other - plan.graph.begin()));
  }
  return vertex;
}

}  // namespace

EvaluatedPlan with_random_nodes(const Pomdp& pomdp, const EvaluatedPlan& candidate,
                                std::size_t count, Random& random, double& budget) {
  Plan plan = candidate.plan;
  const Node from(random.below(plan.size()));
  const Belief visits = visits_to(candidate, from);
  if (visits.empty()) return evaluated(pomdp, plan, candidate.evaluation, budget);
  const State state = random.pick(normalized(visits)).state;
  const Output output = random.pick(pomdp.model.row(state, plan.graph[from].input)).output;

  std::vector<Node> columns;  // of the evaluation, as a first guess for each node
  for (Node node : plan.nodes()) columns.push_back(node);
  const Node old_target = plan.graph[from].next[output];
  while (count-- > 0) {
    const std::optional<PlanNode> vertex =
        node_before(pomdp, plan, plan.graph[from].next[output], random);
    if (!vertex) break;
    plan.graph[from].next[output] = Node(plan.size());
    plan.graph.push_back(*vertex);
    columns.push_back(old_target);
  }
  return evaluated(pomdp, std::move(plan), candidate.evaluation.restricted(columns), budget);
}

}  // namespace xieta
