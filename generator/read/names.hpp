#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "read/limits.hpp"
#include "read/table.hpp"

namespace xieta {

/// Whether the text is UTF-8 without a null, neither empty nor past the limit.
bool is_name(std::string_view text);
/// Throws BadInput about the current row unless is_name(text).
void require_name(const Table& table, std::string_view text);

/// Numbers the names in a table's cells in order of appearance. Symbols, unlike the far more
/// numerous states, are refused where two look like one.
class Names {
 public:
  /// `kind` is a plural for messages, such as "inputs".
  Names(std::string_view kind, std::size_t limit) : kind_(kind), limit_(limit) {}

  /// Numbers names that no table gave.
  void declare(const std::vector<std::string>& names);

  /// The number of the name in the current row, which must be UTF-8 text.
  template <class I>
  I add(const Table& table, Column column) {
    const std::string_view name = table.symbol(column);
    const std::optional<std::size_t> known = find(name);
    return I(known ? *known : add_new(table, column, name));
  }

  std::optional<std::size_t> find(std::string_view name) const {
    const auto found = numbers_.find(absl::string_view(name.data(), name.size()));
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
  }

  const std::vector<std::string>& all() const& { return names_; }
  std::vector<std::string> all() && { return std::move(names_); }

 private:
  std::size_t append(std::string_view name);
  std::size_t add_new(const Table& table, Column column, std::string_view name);
  void refuse_lookalikes(const Table& table, Column column, std::string_view name);

  std::string_view kind_;
  std::size_t limit_;
  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, std::size_t> numbers_;
  absl::flat_hash_map<std::string, std::size_t> by_gist_;
};

}  // namespace xieta
