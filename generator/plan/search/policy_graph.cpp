#include "plan/search/policy_graph.hpp"

#include "domain/unfold.hpp"
#include "support/numbering.hpp"

namespace xieta {

Plan to_plan(const Controller& controller, const Task& task) {
  Numbering<std::pair<Node, Mode>, Node> number;
  Plan plan{.start = number({Node(0), Mode(0)})};
  while (plan.size() < number.size()) {
    const auto [node, mode] = number[plan.size()];
    PlanNode& vertex = plan.graph.emplace_back(PlanNode{mode, controller.inputs[node]});
    for (Output output : controller.symbols.outputs.all()) {
      vertex.next.push_back(
          number({controller.next(node, output), task.move(mode, {vertex.input, output}).next}));
    }
  }
  return plan;
}

Controller to_controller(const Plan& plan, const Symbols& symbols) {
  return unfold(
      symbols, plan.start, [&](Node node) { return plan.graph[node].input; },
      [&](Node node, Step step) { return plan.graph[node].next[step.output]; });
}

std::vector<Node> prune(Plan& plan) {
  Numbering<Node, Node> number;
  Plan kept{.start = number(plan.start)};
  while (kept.size() < number.size()) {
    for (Node& next : kept.graph.emplace_back(std::move(plan.graph[number[kept.size()]])).next) {
      next = number(next);
    }
  }
  plan = std::move(kept);
  return number.keys();
}

}  // namespace xieta
