#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/table_layout.hpp"
#include "emit/test_vectors.hpp"

namespace xieta {

/// Integers that a header keeps in flash.
struct FlashArray {
  std::string_view name;  ///< The runtime reads it by this name.
  std::string type;
  const std::vector<std::uint32_t>& values;
};

/// What a header says, whatever its language.
struct HeaderContents {
  std::string name;  ///< A plain identifier: the namespace in C++, the prefix in C.
  Symbols symbols;
  std::size_t states;
  PackedTable table;
  std::optional<TestVectors> vectors;

  std::string code_type() const;
  std::string input_type() const;
  std::string output_type() const;
  std::vector<FlashArray> table_arrays() const;
  std::vector<FlashArray> vector_arrays() const;
};

/// A whole header around `body`: a banner, an include guard, the `runtime` files and a check of
/// their version. The files are pasted in if `standalone`, and included otherwise.
std::string frame_header(const HeaderContents& contents,
                         const std::vector<std::string_view>& runtime, bool standalone,
                         std::string_view body);

}  // namespace xieta
