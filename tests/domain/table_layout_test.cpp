#include "domain/table_layout.hpp"

#include <doctest/doctest.h>

#include <xieta/layouts.hpp>

#include "tests/support/sample_controller.hpp"

namespace xieta::test {
namespace {

/// A table filled at run time, so that the real runtime can read thousands of them.
struct LoadedTable {
  using Input = std::uint32_t;
  using Output = std::uint32_t;
  using Code = std::uint32_t;
  static inline std::size_t row_length;
  static inline const std::uint32_t* next;
  static inline const std::uint32_t* inputs;
};

template <class Layout>
bool behaves_as(const Controller& controller, const PackedTable& table) {
  LoadedTable::row_length = table.layout.row_length;
  LoadedTable::next = table.next.data();
  LoadedTable::inputs = table.inputs.data();
  std::uint32_t code = table.start;
  for (Node node : controller.nodes()) {
    if (Layout::state_of(code) != node) return false;
    for (Output output : controller.symbols.outputs.all()) {
      const std::uint32_t next = Layout::next_of(code, output);
      const Node expected = controller.next(node, output);
      if (Layout::state_of(next) != expected) return false;
      if (Layout::input_of(next) != controller.inputs[expected]) return false;
    }
    code = Layout::next_of(code, 0);
  }
  return code == table.start;
}

}  // namespace

TEST_CASE("packing never changes behaviour") {
  Random random(1);
  std::map<TableLayout::Kind, int> seen;
  for (int trial = 0; trial < 600; ++trial) {
    CAPTURE(trial);
    const std::size_t nodes = 1 + random.below(trial % 2 == 0 ? 40 : 400);
    const std::size_t inputs = 1 + random.below(5);
    const Symbols symbols = sample_symbols(inputs, 1 + random.below(9));
    const Controller controller = sample_controller(random, nodes, symbols);
    const PackedTable table = pack(controller, /*start_at_zero=*/false);
    const TableLayout& layout = table.layout;
    ++seen[layout.kind];
    CHECK((layout.kind == TableLayout::fused
               ? behaves_as<runtime::FusedLayout<LoadedTable>>(controller, table)
               : behaves_as<runtime::SplitLayout<LoadedTable>>(controller, table)));
    CHECK(index_bytes(std::ranges::max(table.next) + 1) <= layout.code_bytes);
    CHECK(table.next.size() * layout.code_bytes + table.inputs.size() * layout.input_bytes ==
          table_bytes(nodes, symbols));
  }
  CHECK(seen[TableLayout::fused] > 50);
  CHECK(seen[TableLayout::split] > 50);
}

TEST_CASE("a table grows with its controller, and never outgrows plain arrays") {
  for (std::size_t inputs : {1, 2, 3, 4, 9, 257}) {
    for (std::size_t outputs : {1, 2, 3, 4, 7, 8, 256, 300}) {
      CAPTURE(inputs);
      CAPTURE(outputs);
      const Symbols symbols = sample_symbols(inputs, outputs);
      bool holds = true;
      for (std::size_t nodes = 1; nodes < 70'000; ++nodes) {
        const std::size_t code_bytes = nodes <= 256 ? 1 : nodes <= 65'536 ? 2 : 4;
        const std::size_t plain = nodes * (outputs * code_bytes + (inputs <= 256 ? 1 : 2));
        const std::size_t bytes = table_bytes(nodes, symbols);
        holds = holds && bytes <= plain && bytes < table_bytes(nodes + 1, symbols) &&
                choose_layout(nodes, symbols).code_bytes == code_bytes;
      }
      CHECK(holds);
    }
  }
}

}  // namespace xieta::test
