#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace xieta {

inline constexpr std::array separators{',', ';', '\t'};

/// One CSV record, split. Spaces around a cell are no part of it, unless they stand in its quotes.
class Cells {
 public:
  enum class Quotes { sound, open, stray };

  /// The cells last until the next call, and no longer than `record`. There are none unless the
  /// quotes are sound.
  Quotes split(std::string_view record, char separator);

  const std::vector<std::string_view>& all() const { return cells_; }
  std::size_t size() const { return cells_.size(); }
  std::string_view operator[](std::size_t index) const { return cells_[index]; }

 private:
  Quotes split_quoted(std::string_view record, char separator);

  std::vector<std::string_view> cells_;
  std::string unquoted_;
};

}  // namespace xieta
