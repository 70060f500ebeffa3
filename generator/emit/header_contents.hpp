#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assess/monitor.hpp"
#include "domain/table_layout.hpp"
#include "domain/task.hpp"
#include "emit/flash_arrays.hpp"
#include "emit/test_vectors.hpp"
#include "emit/vocabulary.hpp"
#include "read/log_format.hpp"

namespace xieta {

/// What a header says, whatever its language.
struct HeaderContents : Vocabulary {
  std::size_t states;
  PackedTable table;
  /// After these inputs, even a value outside Output moves the state.
  std::vector<Input> unrepeatable;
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

// Each of these is defined in the file of its name.

/// The Monitor type in the header's language, or nothing if it has no monitor.
std::string monitor_text(const HeaderContents& contents);

/// A C99 header that needs no other file. One source file defines NAME_DEFINE_TABLE before it.
/// The table must start at code 0.
std::string c_header(const HeaderContents& contents);

/// A C++11 header. If `standalone`, the runtime is inside it.
std::string cpp_header(const HeaderContents& contents, bool standalone);

/// A header whose Explorer draws inputs that `guard` allows, and writes steps as lines of a log in
/// this format. In C++ the runtime is inside it if `standalone`, and in C always.
std::string explorer_header(const Vocabulary& vocabulary, const Task& guard,
                            const LogFormat& format, bool standalone);

}  // namespace xieta
