// The two layouts of xieta/step.h, for a generated C++ table.
#ifndef XIETA_LAYOUTS_HPP
#define XIETA_LAYOUTS_HPP

#include <stddef.h>

#include "xieta/step.h"

extern "C++" {  // an old gcc takes system headers for C
namespace xieta {
namespace runtime {

template <class Table>
struct SplitLayout : Table {
  using Code = typename Table::Code;

  static constexpr Code state_of(Code code) { return code; }
  static constexpr size_t input_of(Code code) { return XIETA_SPLIT_INPUT(Table::inputs, code); }
  static constexpr Code next_of(Code code, size_t output) {
    return static_cast<Code>(XIETA_SPLIT_NEXT(Table::next, Table::row_length, code, output));
  }
};

template <class Table>
struct FusedLayout : Table {
  using Code = typename Table::Code;

  static constexpr Code state_of(Code code) {
    return static_cast<Code>(XIETA_FUSED_STATE(Table::row_length, code));
  }
  static constexpr size_t input_of(Code code) {
    return XIETA_FUSED_INPUT(Table::row_length, 0u, code);
  }
  static constexpr Code next_of(Code code, size_t output) {
    return static_cast<Code>(XIETA_FUSED_NEXT(Table::next, code, output));
  }
};

}  // namespace runtime
}  // namespace xieta
}

#endif
