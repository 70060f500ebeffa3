#include "emit/flash_arrays.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "emit/source_text.hpp"

namespace xieta {

std::string c_table(const std::string& name, const std::vector<FlashArray>& arrays) {
  std::string declarations;
  std::string definitions;
  for (const FlashArray& array : arrays) {
    const std::string declarator = fmt::format("const {} {}_table_{}[{}] XIETA_FLASH", array.type,
                                               name, array.name, array.values.size());
    declarations += fmt::format("extern {};\n", declarator);
    definitions += fmt::format("{} = {};\n", declarator, initializer(array.values, ""));
  }
  return fmt::format(R"({0}
// Define {1}_DEFINE_TABLE before this header in exactly one source file.
#ifdef {1}_DEFINE_TABLE
{2}#endif
)",
                     declarations, absl::AsciiStrToUpper(name), definitions);
}

void Holder::add(const std::vector<FlashArray>& arrays) {
  for (const FlashArray& array : arrays) {
    add(fmt::format("{} ", array.type),
        fmt::format("{}[{}] XIETA_FLASH", array.name, array.values.size()),
        initializer(array.values, "  "));
  }
}

void Holder::add(std::string_view array, const std::vector<std::string>& names) {
  add("const char* ", fmt::format("{}[{}]", array, names.size()), initializer(names, "  "));
}

std::string Holder::text() const {
  return fmt::format(R"(template <class = void>
struct {} {{
{}}};
#ifndef __cpp_inline_variables
{}#endif
)",
                     name_, members_, definitions_);
}

void Holder::add(std::string_view type, std::string_view declarator, std::string_view values) {
  members_ += fmt::format("  static constexpr {}{} = {};\n", type, declarator, values);
  definitions_ +=
      fmt::format("template <class Tag> constexpr {}{}<Tag>::{};\n", type, name_, declarator);
}

}  // namespace xieta
