#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace xieta {

/// What a header was made from: a word, mostly a checksum, for each of a few names. It stands in
/// the header's last line.
using Stamp = std::map<std::string, std::string>;

/// The name of the checksum of the header's own text.
inline constexpr const char* own_text = "table";

std::string stamp_line(const Stamp& stamp);
std::optional<Stamp> find_stamp(std::string_view header);
/// The header's text without the stamp's line.
std::string without_stamp(std::string_view header);

}  // namespace xieta
