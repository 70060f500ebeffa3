#pragma once

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "domain/error.hpp"
#include "read/spelling.hpp"

namespace xieta {

/// A TOML table whose getters check types, and whose complaints name the file and the line.
class Section {
 public:
  Section(const toml::table& table, std::string file) : table_(&table), file_(std::move(file)) {}

  bool has(std::string_view key) const { return table_->contains(key); }
  const toml::node& node(std::string_view key) const {
    if (!has(key)) throw BadInput("{}: '{}' is missing here; add it", where(), key);
    return *table_->get(key);
  }
  /// The place of a key, or else of the section.
  std::string where(std::string_view key = "") const {
    const toml::node& found = has(key) ? *table_->get(key) : *table_;
    return fmt::format("{}:{}", file_, found.source().begin.line);
  }

  std::vector<std::string> keys() const {
    std::vector<std::string> names;
    for (const auto& entry : *table_) names.emplace_back(entry.first.str());
    return names;
  }

  /// Refuses every other key.
  void allow(const std::vector<std::string>& known) const {
    for (const std::string& key : keys()) {
      if (std::ranges::count(known, key) > 0) continue;
      throw BadInput("{}: '{}' is not a key here; the nearest is '{}'", where(key), shown(key),
                     nearest(key, known));
    }
  }

  /// Unless `holds`, says that the key must be as `wanted`.
  void require(bool holds, std::string_view key, std::string_view wanted) const {
    if (!holds) throw BadInput("{}: '{}' must be {}", where(key), shown(key), wanted);
  }

  bool boolean(std::string_view key) const {
    require(node(key).is_boolean(), key, "true or false, without quotes");
    return node(key).as_boolean()->get();
  }

  std::string text(std::string_view key) const {
    require(is_text(node(key)), key, "text in quotes, and not empty");
    return node(key).as_string()->get();
  }

  double number(std::string_view key) const {
    require(is_number(node(key)), key, "a finite number, without quotes");
    return as_number(node(key));
  }

  std::size_t whole(std::string_view key, std::size_t least, std::size_t most) const {
    const double value = is_number(node(key)) ? as_number(node(key)) : -1;
    require(value == std::floor(value) && value >= least && value <= most, key,
            fmt::format("a whole number from {} to {}", least, most));
    return static_cast<std::size_t>(value);
  }

  std::vector<double> numbers(std::string_view key) const {
    return each(key, is_number, as_number, "a list of numbers, such as [-90, -75.5]");
  }
  std::vector<std::string> texts(std::string_view key) const {
    return each(key, is_text, as_name, "text in quotes, or a list of such");
  }
  /// Texts, among which a number stands for its own digits.
  std::vector<std::string> names(std::string_view key) const {
    return each(key, is_name, as_name, "text in quotes or a number, or a list of such");
  }

  Section section(std::string_view key) const {
    require(node(key).is_table(), key, "a table, under a heading in single brackets");
    return {*node(key).as_table(), file_};
  }

  /// None if the key is absent.
  std::vector<Section> sections(std::string_view key) const {
    std::vector<Section> all;
    if (!has(key)) return all;
    require(node(key).is_array_of_tables(), key, fmt::format("tables under [[{}]]", key));
    for (const toml::node& item : *node(key).as_array()) all.emplace_back(*item.as_table(), file_);
    return all;
  }

 private:
  static double as_number(const toml::node& item) {
    return item.is_integer() ? item.as_integer()->get() : item.as_floating_point()->get();
  }
  static std::string as_name(const toml::node& item) {
    if (item.is_integer()) return std::to_string(item.as_integer()->get());
    return item.is_string() ? item.as_string()->get() : fmt::format("{}", as_number(item));
  }
  static bool is_number(const toml::node& item) {
    return item.is_number() && std::isfinite(as_number(item));
  }
  static bool is_text(const toml::node& item) {
    return item.is_string() && !as_name(item).empty() &&
           as_name(item).find('\0') == std::string::npos;
  }
  static bool is_name(const toml::node& item) { return is_text(item) || is_number(item); }

  /// One value counts as a list of one.
  template <class Value>
  std::vector<Value> each(std::string_view key, bool (*fits)(const toml::node&),
                          Value (*convert)(const toml::node&), std::string_view wanted) const {
    const toml::array* list = node(key).as_array();
    std::vector<Value> values;
    for (std::size_t i = 0; i < (list ? list->size() : 1); ++i) {
      const toml::node& item = list ? (*list)[i] : node(key);
      require(fits(item), key, wanted);
      values.push_back(convert(item));
    }
    require(!values.empty(), key, "a list that is not empty");
    return values;
  }

  const toml::table* table_;
  std::string file_;
};

}  // namespace xieta
