#include "read/spelling.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

namespace xieta {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Takes the first character off the text. -1 for a byte that begins none.
int take_character(std::string_view& text) {
  utf8proc_int32_t character = 0;
  text.remove_prefix(std::max<long>(1, utf8proc_iterate(bytes_of(text), text.size(), &character)));
  return character;
}

/// Whether a terminal would hide the character, or draw it as another.
bool is_unseen(int character) {
  const utf8proc_category_t kind = utf8proc_category(character);
  const bool is_accent = character >= 0x300 && character < 0x370;
  return is_accent || kind == UTF8PROC_CATEGORY_CC || kind == UTF8PROC_CATEGORY_CF ||
         (kind == UTF8PROC_CATEGORY_ZS && character != ' ');
}

/// Unicode's NFC, without the characters that it says to ignore.
std::string composed(std::string_view text) {
  // A fast path, since a log may name millions of episodes.
  if (std::ranges::all_of(text, absl::ascii_isascii)) return std::string(text);
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(bytes_of(text), text.size(), &result,
                                 utf8proc_option_t(UTF8PROC_COMPOSE | UTF8PROC_IGNORE));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(result, result + size);
}

/// In lower case, and without the spaces that cannot be seen.
std::string plain(std::string_view text) {
  std::string result = absl::StrReplaceAll(
      std::string(text),
      {{"\uFEFF", ""}, {"\u200B", ""}, {"\u00A0", " "}, {"\u202F", " "}, {"\u2212", "-"}});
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

bool is_text(std::string_view bytes) {
  while (!bytes.empty()) {
    if (take_character(bytes) <= 0) return false;
  }
  return true;
}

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
  std::string text = plain(composed(name));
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

std::string shown(std::string_view text, std::size_t most_bytes) {
  std::string result;
  while (!text.empty() && result.size() < most_bytes) {
    const char* begin = text.data();
    const int character = take_character(text);
    const std::string bytes(begin, text.data());
    if (character >= 0 && !is_unseen(character)) {
      result += bytes;
    } else {
      result += character < 0x80 ? absl::CHexEscape(bytes) : fmt::format("\\u{:04x}", character);
    }
  }
  return result;
}

}  // namespace xieta
