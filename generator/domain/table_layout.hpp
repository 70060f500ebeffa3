#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "domain/controller.hpp"

namespace xieta {

/// The size of the narrowest unsigned type that holds 0 .. count - 1: 1, 2 or 4.
std::size_t index_bytes(std::size_t count);

/// How a controller lies in flash, in every form of header. On the device a node is a *code*.
/// runtime/include/xieta/layouts.hpp is the reading side.
struct TableLayout {
  enum Kind {
    split,  ///< The code is the node, and a second array names its input.
    fused,  ///< The code is node * row_length + input, and `code ^ output` indexes the next one.
  };

  Kind kind;
  std::size_t row_length;  ///< Entries of `next` for each node.
  std::size_t code_bytes;
  std::size_t input_bytes;  ///< Of an entry of `inputs`; 0 if there are none.

  std::size_t bytes_per_node() const { return row_length * code_bytes + input_bytes; }
};

/// Fused, which is faster, wherever that costs no more flash and no more RAM.
TableLayout choose_layout(std::size_t nodes, const Symbols& symbols);

/// The flash that the table of a controller of this size takes. It grows with `nodes`.
std::size_t table_bytes(std::size_t nodes, const Symbols& symbols);

/// The same with its detours and overrides.
std::size_t table_bytes(const Controller& controller);

struct PackedTable {
  TableLayout layout;
  std::uint32_t start;         ///< The code of node 0.
  std::uint32_t input_offset;  ///< A fused code holds its input less this, modulo row_length.
  std::vector<std::uint32_t> next;
  std::vector<std::uint32_t> inputs;  ///< Empty in the fused layout.

  // These are by node, not by code, and empty unless the controller has such.
  std::size_t detour_count = 0;  ///< For each node. Those that it does not need have no chance.
  std::vector<std::uint32_t> chances;
  std::vector<std::uint32_t> detours;
  std::vector<std::uint32_t> overrides;

  std::size_t bytes = 0;
};

/// With `start_at_zero`, node 0 has code 0, so zeroed memory is a fresh controller. That may cost a
/// fused step one addition, which a language with constructors need not pay.
PackedTable pack(const Controller& controller, bool start_at_zero);

}  // namespace xieta
