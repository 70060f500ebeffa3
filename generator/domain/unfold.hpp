#pragma once

#include "domain/controller.hpp"
#include "domain/traces.hpp"
#include "support/numbering.hpp"

namespace xieta {

/// The controller whose nodes are the keys that `start` reaches, numbered breadth first. A key
/// sends input_of(key), and goes to next_of(key, step). add_extras(key, controller, node_of) then
/// appends the key's detours or overrides.
template <class Key>
Controller unfold(const Symbols& symbols, const Key& start, const auto& input_of,
                  const auto& next_of, const auto& add_extras) {
  Numbering<Key, Node> node_of;
  node_of(start);
  Controller controller{symbols};
  while (controller.size() < node_of.size()) {
    const Key key = node_of[controller.size()];
    const Input input = controller.inputs.emplace_back(input_of(key));
    for (Output output : symbols.outputs.all()) {
      controller.edges.push_back(node_of(next_of(key, Step{input, output})));
    }
    add_extras(key, controller, node_of);
  }
  return controller;
}

Controller unfold(const Symbols& symbols, const auto& start, const auto& input_of,
                  const auto& next_of) {
  return unfold(symbols, start, input_of, next_of, [](const auto&...) {});
}

}  // namespace xieta
