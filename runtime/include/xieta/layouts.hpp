// The two ways to read a generated table. In both, a controller is one integer, its code.
#ifndef XIETA_LAYOUTS_HPP
#define XIETA_LAYOUTS_HPP

#include <stddef.h>

#include "xieta/flash.h"

extern "C++" {  // an old gcc takes system headers for C
namespace xieta {
namespace runtime {

/// The code is the state. `next` has a row for each state, and `inputs` an entry.
template <class Table>
struct SplitLayout : Table {
  using Code = typename Table::Code;

  static constexpr Code state_of(Code code) { return code; }
  static constexpr size_t input_of(Code code) { return XIETA_READ(Table::inputs[code]); }
  static constexpr Code next_of(Code code, size_t output) {
    // Spelled as a row's address, this takes gcc one register fewer on a Cortex-M0.
    return static_cast<Code>(XIETA_READ((Table::next + code * Table::row_length)[output]));
  }
};

/// The code is state * row_length + input, where row_length is a power of two. It points into the
/// state's row, whose entries are placed so that `code ^ output` finds the successor. A step thus
/// takes one look-up and no multiplication.
template <class Table>
struct FusedLayout : Table {
  using Code = typename Table::Code;

  static constexpr Code state_of(Code code) { return static_cast<Code>(code / Table::row_length); }
  static constexpr size_t input_of(Code code) { return code % Table::row_length; }
  static constexpr Code next_of(Code code, size_t output) {
    return static_cast<Code>(XIETA_READ(Table::next[code ^ output]));
  }
};

}  // namespace runtime
}  // namespace xieta
}

#endif
