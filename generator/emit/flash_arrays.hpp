#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace xieta {

/// Integers that a header keeps in flash.
struct FlashArray {
  std::string_view name;  ///< The runtime reads it by this name.
  std::string type;
  const std::vector<std::uint32_t>& values;
};

/// In C: declarations of NAME_table_ARRAY, and definitions for one source file.
std::string c_table(const std::string& name, const std::vector<FlashArray>& arrays);

/// In C++: a class template whose static members are arrays. Before C++17, only that gives a
/// constexpr array one copy in a whole program.
class Holder {
 public:
  Holder(std::string name, std::string preamble)
      : name_(std::move(name)), members_(std::move(preamble)) {}

  void add(const std::vector<FlashArray>& arrays);
  void add(std::string_view array, const std::vector<std::string>& names);
  std::string text() const;

 private:
  void add(std::string_view type, std::string_view declarator, std::string_view values);

  std::string name_;
  std::string members_;
  std::string definitions_;
};

}  // namespace xieta
