#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assess/monitor.hpp"
#include "domain/table_layout.hpp"
#include "emit/flash_arrays.hpp"
#include "emit/test_vectors.hpp"
#include "emit/vocabulary.hpp"

namespace xieta {

/// What a header says, whatever its language.
struct HeaderContents : Vocabulary {
  std::size_t states;
  PackedTable table;
  std::vector<Input>
      unrepeatable;  ///< After these, even a value that is no output moves the state.
  bool has_prohibitions = false;
  std::optional<Monitor> monitor;
  std::optional<TestVectors> vectors;

  std::string description() const;
  /// An expression that is true if `input` is one of `unrepeatable`, which must not be empty.
  std::string unrepeatable_test() const;

  std::string code_type() const;
  std::string input_type() const;

  std::vector<FlashArray> table_arrays() const;
  std::vector<FlashArray> vector_arrays() const;
};

/// A whole header around `body`: a banner, an include guard, the `runtime` files and a check of
/// their version. The files are pasted in if `standalone`, and included otherwise.
std::string frame_header(std::string_view name, std::string_view description,
                         const std::vector<std::string_view>& runtime, bool standalone,
                         std::string_view body);

}  // namespace xieta
