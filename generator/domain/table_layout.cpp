#include "domain/table_layout.hpp"

#include <algorithm>
#include <bit>

namespace xieta {

std::size_t index_bytes(std::size_t count) {
  if (count <= 0x100) return 1;
  return count <= 0x10000 ? 2 : 4;
}

TableLayout choose_layout(std::size_t nodes, const Symbols& symbols) {
  const std::size_t inputs = symbols.inputs.size();
  const std::size_t outputs = symbols.outputs.size();
  const TableLayout split{TableLayout::split, outputs, index_bytes(nodes), index_bytes(inputs)};
  const std::size_t row_length = std::bit_ceil(std::max(inputs, outputs));
  const TableLayout fused{TableLayout::fused, row_length, index_bytes(nodes * row_length), 0};
  const bool no_dearer =
      fused.code_bytes == split.code_bytes && fused.bytes_per_node() <= split.bytes_per_node();
  return no_dearer ? fused : split;
}

std::size_t table_bytes(std::size_t nodes, const Symbols& symbols) {
  return nodes * choose_layout(nodes, symbols).bytes_per_node();
}

std::size_t table_bytes(const Controller& controller) {
  const TableLayout layout = choose_layout(controller.size(), controller.symbols);
  const std::size_t detour_bytes =
      controller.most_detours() * (sizeof(Detour::chance) + layout.code_bytes);
  return controller.size() * (layout.bytes_per_node() + detour_bytes) +
         controller.overrides.size() * layout.code_bytes;
}

PackedTable pack(const Controller& controller, bool start_at_zero) {
  const TableLayout layout = choose_layout(controller.size(), controller.symbols);
  const bool fused = layout.kind == TableLayout::fused;
  const std::uint32_t offset = fused && start_at_zero ? controller.inputs[0] : Input(0);
  const auto code = [&](Node node) -> std::uint32_t {
    if (!fused) return node;
    return node * layout.row_length + (controller.inputs[node] - offset) % layout.row_length;
  };

  PackedTable table{layout, code(Node(0)), offset};
  table.next.resize(controller.size() * layout.row_length);
  for (Node node : controller.nodes()) {
    if (!fused) table.inputs.push_back(controller.inputs[node]);
    for (Output output : controller.symbols.outputs.all()) {
      const std::size_t place = fused ? code(node) ^ output : node * layout.row_length + output;
      table.next[place] = code(controller.next(node, output));
    }
  }
  table.detour_count = controller.most_detours();
  for (std::vector<Detour> ways : controller.detours) {
    ways.resize(table.detour_count);
    for (const auto& [to, chance] : ways) {
      table.chances.push_back(chance);
      table.detours.push_back(code(to));
    }
  }
  for (const Node to : controller.overrides) table.overrides.push_back(code(to));
  table.bytes = table_bytes(controller);
  return table;
}

}  // namespace xieta
