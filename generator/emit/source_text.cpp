#include "emit/source_text.hpp"

#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "domain/table_layout.hpp"

namespace xieta {

std::string string_literal(std::string_view text) {
  // Two question marks could start a trigraph.
  return '"' + absl::StrReplaceAll(absl::CEscape(std::string(text)), {{"?", "\\?"}}) + '"';
}

std::uint32_t crc(std::string_view piece, std::uint32_t before) {
  return crc32_z(before, reinterpret_cast<const Bytef*>(piece.data()), piece.size());
}

std::string checksum(std::string_view text) { return fmt::format("{:08x}", crc(text)); }

std::string unsigned_type(std::size_t bytes) { return fmt::format("uint{}_t", 8 * bytes); }

std::string index_type(std::size_t count) { return unsigned_type(index_bytes(count)); }

std::string initializer(const std::vector<std::uint32_t>& values, std::string_view indent) {
  constexpr std::ptrdiff_t per_line = 16;
  std::string text = "{\n";
  for (auto first = values.begin(); first != values.end();) {
    const auto last = first + std::min(per_line, values.end() - first);
    text += fmt::format("{}    {},\n", indent, fmt::join(first, last, ", "));
    first = last;
  }
  return text.append(indent) + '}';
}

std::string initializer(const std::vector<std::string>& names, std::string_view indent) {
  std::string text = "{\n";
  for (const std::string& name : names) {
    text += fmt::format("{}    {},\n", indent, string_literal(name));
  }
  return text.append(indent) + '}';
}

}  // namespace xieta
