#include "read/spelling.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace xieta {
namespace {

/// In lower case, and without the spaces that cannot be seen.
std::string plain(std::string_view text) {
  std::string result = absl::StrReplaceAll(
      std::string(text), {{"\uFEFF", ""}, {"\u200B", ""}, {"\u00A0", " "}, {"\u2212", "-"}});
  absl::StripAsciiWhitespace(&result);
  absl::AsciiStrToLower(&result);
  return result;
}

std::size_t edits(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (c == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  double value = 0;
  const bool parsed =
      absl::SimpleAtod({text.data(), text.size()}, &value) || absl::SimpleAtod(plain(text), &value);
  return parsed && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string column_name(std::string_view cell) {
  return absl::StrReplaceAll(plain(cell), {{" ", "_"}, {"-", "_"}});
}

std::string gist(std::string_view name) {
  std::string text = plain(name);
  if (text.find('.') != std::string::npos && parse_number(text) &&
      text.find('e') == std::string::npos) {
    text.erase(text.find_last_not_of('0') + 1);
  }
  if (text.size() > 1 && text.ends_with('.')) text.pop_back();
  return text;
}

bool is_formula(std::string_view text) {
  while (text.starts_with('\'')) text.remove_prefix(1);
  if (text.size() < 2 || parse_number(text)) return false;
  const bool has_sign = text[0] == '+' || text[0] == '-';
  return text[0] == '=' || text[0] == '@' ||
         (has_sign && std::ranges::any_of(text, absl::ascii_isalpha));
}

const std::string& nearest(std::string_view given, const std::vector<std::string>& names) {
  const std::string wanted = plain(given.substr(0, 100));
  return *std::ranges::min_element(
      names, {}, [&](const std::string& name) { return edits(wanted, plain(name)); });
}

std::string shown(std::string_view text) {
  return fmt::format("{:.80}", absl::Utf8SafeCHexEscape(std::string(text.substr(0, 400))));
}

}  // namespace xieta
