#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "domain/ids.hpp"

namespace xieta {

/// Distinct names, numbered from 0 in the order given.
template <class Symbol>
class Alphabet {
 public:
  Alphabet() = default;
  explicit Alphabet(std::vector<std::string> names) : names_(std::move(names)) {
    for (Symbol symbol : all()) symbols_.emplace(names_[symbol], symbol);
  }

  /// Numbers names in byte order, so that the order of a log's rows never matters.
  static Alphabet sorted(std::vector<std::string> names) {
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return Alphabet(std::move(names));
  }

  std::size_t size() const { return names_.size(); }
  auto all() const { return ids<Symbol>(size()); }
  const std::vector<std::string>& names() const { return names_; }
  const std::string& operator[](Symbol symbol) const { return names_[symbol]; }
  bool operator==(const Alphabet& other) const { return names_ == other.names_; }

  std::optional<Symbol> find(std::string_view name) const {
    const auto found = symbols_.find(name);
    return found == symbols_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::vector<std::string> names_;
  std::map<std::string, Symbol, std::less<>> symbols_;
};

/// What a plant takes and what it answers.
struct Symbols {
  Alphabet<Input> inputs;
  Alphabet<Output> outputs;

  bool operator==(const Symbols&) const = default;
};

/// A name that stands twice among `names`, or null.
const std::string* repeated(const std::vector<std::string>& names);

/// Every symbol of either, sorted.
Symbols united(const Symbols& a, const Symbols& b);

}  // namespace xieta
