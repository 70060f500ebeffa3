#include "emit/csv.hpp"

#include <csv.h>

#include "read/spelling.hpp"

namespace xieta {

std::string csv_cell(std::string_view name) {
  const std::string text = (is_formula(name) ? "'" : "") + std::string(name);
  name = text;
  const bool plain = name.find_first_of(",;\"\t\r\n") == std::string_view::npos &&
                     !name.starts_with(' ') && !name.ends_with(' ');
  if (plain) return std::string(name);
  std::string quoted(csv_write(nullptr, 0, name.data(), name.size()), '\0');
  csv_write(quoted.data(), quoted.size(), name.data(), name.size());
  return quoted;
}

}  // namespace xieta
