#include "emit/stamp.hpp"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

namespace xieta {
namespace {

constexpr std::string_view lead = "// For `xieta generate --check`: ";

/// The stamp's line with its newline, or empty if there is none.
std::string_view line_in(std::string_view header) {
  const std::size_t begin = header.rfind(lead), end = header.find('\n', begin);
  if (begin == std::string_view::npos) return header.substr(header.size());
  return header.substr(begin, end == std::string_view::npos ? end : end + 1 - begin);
}

}  // namespace

std::string stamp_line(const Stamp& stamp) {
  return std::string(lead) + absl::StrJoin(stamp, " ", absl::PairFormatter("=")) + '\n';
}

std::optional<Stamp> find_stamp(std::string_view header) {
  const std::string_view line = line_in(header);
  if (line.empty()) return std::nullopt;
  const std::vector<std::string> words =
      absl::StrSplit(std::string(line.substr(lead.size())), absl::ByAnyChar(" =\n"));
  Stamp stamp;
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) stamp[words[i]] = words[i + 1];
  return stamp;
}

std::string without_stamp(std::string_view header) {
  const std::string_view line = line_in(header);
  return std::string(header).erase(line.data() - header.data(), line.size());
}

}  // namespace xieta
