#include "plan/minimize.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

template <class Symbol>
Alphabet<Symbol> nameless(std::size_t size) {
  return Alphabet<Symbol>(std::vector<std::string>(size));
}

}  // namespace

// Overrides and detours are minimised as further outputs, and chances as part of the input.
Controller compacted(const Controller& controller) {
  const std::size_t outputs = controller.symbols.outputs.size();
  const std::size_t overrides = controller.overrides.size() / controller.size();
  const std::size_t width = outputs + overrides + controller.most_detours();
  Numbering<std::pair<Input, std::vector<std::uint16_t>>, Input> labels;
  Controller wide;
  const auto append = [](std::vector<Node>& to, const Node* from, std::size_t count) {
    to.insert(to.end(), from, from + count);
  };
  for (Node node : controller.nodes()) {
    append(wide.edges, controller.edges.data() + node * outputs, outputs);
    append(wide.edges, controller.overrides.data() + node * overrides, overrides);
    std::vector<std::uint16_t> chances;
    for (const auto& [to, chance] : controller.detours_from(node)) {
      wide.edges.push_back(to);
      chances.push_back(chance);
    }
    wide.edges.resize((node + 1) * width);
    wide.inputs.push_back(labels({controller.inputs[node], chances}));
  }
  wide.symbols = {nameless<Input>(labels.size()), nameless<Output>(width)};
  wide = minimized(wide);

  Controller result{controller.symbols};
  for (Node node : wide.nodes()) {
    const auto [input, chances] = labels[wide.inputs[node]];
    const Node* row = wide.edges.data() + node * width;
    result.inputs.push_back(input);
    append(result.edges, row, outputs);
    append(result.overrides, row + outputs, overrides);
    row += outputs + overrides;
    std::vector<Detour>& detours = result.detours.emplace_back();
    for (const std::uint16_t chance : chances) detours.push_back({*row++, chance});
  }
  if (result.most_detours() == 0) result.detours.clear();
  return result;
}

}  // namespace xieta
