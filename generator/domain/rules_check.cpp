#include <algorithm>

#include "domain/rules.hpp"

namespace xieta {
namespace {

template <class Test>
bool any_edge(const Controller& controller, Test test) {
  for (Node node : controller.nodes()) {
    for (Output output : controller.symbols.outputs.all()) {
      bool found = false;
      controller.for_each_landing(controller.next(node, output), [&](Node to, double) {
        found = found || test(node, output, to);
      });
      if (found) return true;
    }
  }
  return false;
}

/// By node, the fewest times in a row that its input has been sent once the node has sent it.
std::vector<std::size_t> shortest_holds(const Controller& controller) {
  std::vector<std::size_t> held(controller.size(), SIZE_MAX);
  std::vector<Node> queue;
  const auto reach = [&](Node node, std::size_t times) {
    if (held[node] != SIZE_MAX) return;
    held[node] = times;
    queue.push_back(node);
  };
  controller.for_each_landing(Node(0), [&](Node to, double) { reach(to, 1); });
  any_edge(controller, [&](Node from, Output, Node to) {
    if (controller.inputs[from] != controller.inputs[to]) reach(to, 1);
    return false;
  });
  for (std::size_t done = 0; done < queue.size();) {
    const Node node = queue[done++];
    for (Output output : controller.symbols.outputs.all()) {
      controller.for_each_landing(controller.next(node, output),
                                  [&](Node to, double) { reach(to, held[node] + 1); });
    }
  }
  return held;
}

bool forbids(const Prohibition& rule, Step previous, Input input) {
  return rule.hold == 0 && rule.inputs[input] && (!rule.after || rule.after->contains(previous));
}

bool breaks(const Controller& controller, const Prohibition& rule,
            const std::vector<Prohibition>& all) {
  const std::vector<Input>& sent = controller.inputs;
  if (rule.hold > 0) {
    const std::vector<std::size_t> held = shortest_holds(controller);
    return any_edge(controller, [&](Node from, Output output, Node to) {
      return rule.inputs[sent[from]] && sent[to] != sent[from] && held[from] < rule.hold &&
             std::ranges::none_of(all, [&](const Prohibition& other) {
               return forbids(other, {sent[from], output}, sent[from]);
             });
    });
  }
  return any_edge(controller, [&](Node from, Output output, Node to) {
    return rule.after ? forbids(rule, {sent[from], output}, sent[to]) : rule.inputs[sent[from]];
  });
}

}  // namespace

const Prohibition* first_broken(const Controller& controller,
                                const std::vector<Prohibition>& prohibitions) {
  for (const Prohibition& rule : prohibitions) {
    if (breaks(controller, rule, prohibitions)) return &rule;
  }
  return nullptr;
}

std::vector<Input> unrepeatable_inputs(const Controller& controller,
                                       const std::vector<Prohibition>& prohibitions) {
  std::vector<Input> inputs;
  for (Input x : controller.symbols.inputs.all()) {
    const auto forbids_repeat = [&](const Prohibition& rule) {
      return rule.inputs[x] && rule.after && rule.after->inputs[x] &&
             std::ranges::count(rule.after->outputs, false) == 0;
    };
    if (std::ranges::any_of(prohibitions, forbids_repeat) &&
        std::ranges::count(controller.inputs, x) > 0) {
      inputs.push_back(x);
    }
  }
  return inputs;
}

}  // namespace xieta
