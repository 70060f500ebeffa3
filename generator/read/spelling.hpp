#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace xieta {

/// Whether the bytes are UTF-8 without a null.
bool is_text(std::string_view bytes);

/// A finite number with a decimal point.
std::optional<double> parse_number(std::string_view text);

/// What a header's cell is known by: "Previous Input" gives previous_input.
std::string column_name(std::string_view cell);

/// The same for names that are probably one thing spelled in two ways: ACK, ack and "ack."; 12 and
/// 12.0; an accent that is part of its letter or not; spaces that cannot be seen.
std::string gist(std::string_view name);

/// Whether two of them have one gist.
bool has_lookalikes(const auto& names) {
  std::set<std::string> gists;
  for (const std::string& name : names) gists.insert(gist(name));
  return gists.size() < names.size();
}

inline bool has_colour_code(std::string_view text) { return text.find('\x1B') != text.npos; }

/// Whether a spreadsheet would compute the text, but for any apostrophes before it. Tables write
/// such a name with one more apostrophe.
bool is_formula(std::string_view text);

/// The name with the least edit distance from `given`. `names` must not be empty.
const std::string& nearest(std::string_view given, const std::vector<std::string>& names);

/// A user's text for a message: short, and with codes for the characters that cannot be seen.
std::string shown(std::string_view text, std::size_t most_bytes = 80);

}  // namespace xieta
