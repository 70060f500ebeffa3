#include "solve/tracking.hpp"

#include <optional>

#include "domain/successors.hpp"

namespace xieta {

Controller tracking_controller(const Model& model, const Task& task, const Policy& policy) {
  const Successors successor(model);
  std::vector<std::optional<Node>> nodes(model.size() * task.size());
  std::vector<std::pair<State, Mode>> queue;
  const auto node_of = [&](State state, Mode mode) {
    std::optional<Node>& node = nodes[task.pair(state, mode)];
    if (!node) {
      node = Node(queue.size());
      queue.emplace_back(state, mode);
    }
    return *node;
  };

  Controller controller{model.symbols};
  node_of(model.start.front().state, Mode(0));
  while (controller.size() < queue.size()) {
    const auto [state, mode] = queue[controller.size()];
    const Input input = policy.inputs[task.pair(state, mode)];
    controller.inputs.push_back(input);
    for (Output output : model.symbols.outputs.all()) {
      const Step step{input, output};
      controller.edges.push_back(node_of(successor(state, step), task.move(mode, step).next));
    }
  }
  return controller;
}

}  // namespace xieta
