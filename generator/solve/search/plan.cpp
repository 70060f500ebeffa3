#include "solve/search/plan.hpp"

#include "solve/minimize.hpp"
#include "support/numbering.hpp"

namespace xieta {

Plan to_plan(const Controller& controller, const Task& task) {
  Numbering<std::pair<Node, Mode>, Node> number;
  Plan plan{.start = number({Node(0), Mode(0)})};
  while (plan.size() < number.size()) {
    const auto [node, mode] = number[plan.size()];
    Rule& rule = plan.rules.emplace_back(Rule{mode, controller.inputs[node]});
    for (Output output : controller.symbols.outputs.all()) {
      rule.next.push_back(
          number({controller.next(node, output), task.move(mode, {rule.input, output}).next}));
    }
  }
  return plan;
}

Controller to_controller(const Plan& plan, const Symbols& symbols) {
  Controller controller{symbols};
  for (const Rule& rule : plan.rules) {
    controller.inputs.push_back(rule.input);
    controller.edges.insert(controller.edges.end(), rule.next.begin(), rule.next.end());
  }
  return pruned(controller, plan.start);
}

std::vector<Node> prune(Plan& plan) {
  Numbering<Node, Node> number;
  Plan kept{.start = number(plan.start)};
  while (kept.size() < number.size()) {
    for (Node& next : kept.rules.emplace_back(std::move(plan.rules[number[kept.size()]])).next) {
      next = number(next);
    }
  }
  plan = std::move(kept);
  return number.keys();
}

}  // namespace xieta
