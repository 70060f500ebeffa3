#include "solve/search/insert.hpp"

#include <algorithm>
#include <optional>

namespace xieta {
namespace {

/// Leads on to `target` wherever the task's mode allows, and elsewhere to any node of the right
/// mode.
std::optional<Rule> detour_to(const Dynamics& dynamics, const Plan& plan, Node target,
                              Random& random) {
  const Mode mode = plan.rules[target].mode;
  const std::vector<Input>& choices = dynamics.choices[mode];
  Rule rule{mode, choices[random.below(choices.size())]};
  for (Output output : ids<Output>(dynamics.outputs())) {
    const Mode next = dynamics.task.move(mode, {rule.input, output}).next;
    const auto other = std::ranges::find(plan.rules, next, &Rule::mode);
    if (other == plan.rules.end()) return std::nullopt;
    rule.next.push_back(next == mode ? target : Node(other - plan.rules.begin()));
  }
  return rule;
}

}  // namespace

Candidate with_random_nodes(const Dynamics& dynamics, const Candidate& candidate, std::size_t count,
                            Random& random, double& budget) {
  Plan plan = candidate.plan;
  const Node from(random.below(plan.size()));
  const Belief visits = visits_to(candidate, from);
  if (visits.empty()) return candidate;
  const State state = random.pick(normalized(visits)).state;
  const Output output = random.pick(dynamics.model.row(state, plan.rules[from].input)).output;

  std::vector<Node> columns;  // of the evaluation, as a first guess for each node
  for (Node node : plan.nodes()) columns.push_back(node);
  const Node old_target = plan.rules[from].next[output];
  while (count-- > 0) {
    const std::optional<Rule> rule =
        detour_to(dynamics, plan, plan.rules[from].next[output], random);
    if (!rule) break;
    plan.rules[from].next[output] = Node(plan.size());
    plan.rules.push_back(*rule);
    columns.push_back(old_target);
  }
  return make_candidate(dynamics, std::move(plan), candidate.evaluation.restricted(columns),
                        budget);
}

}  // namespace xieta
