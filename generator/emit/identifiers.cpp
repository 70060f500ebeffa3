#include "emit/identifiers.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "emit/source_text.hpp"

namespace xieta {
namespace {

using Words = std::set<std::string, std::less<>>;

Words words(const char* text) { return absl::StrSplit(text, ' '); }

bool is_keyword(std::string_view name) {
  static const Words keywords = words(
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
      "char16_t char32_t class co_await co_return co_yield compl concept const const_cast "
      "consteval constexpr constinit continue contract_assert decltype default delete do double "
      "dynamic_cast else enum explicit export extern false float for friend goto if inline int "
      "long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected "
      "public register reinterpret_cast requires restrict return short signed sizeof static "
      "static_assert static_cast struct switch template this thread_local throw true try typedef "
      "typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq");
  return keywords.contains(name);
}

/// Vendors define thousands of macros, so capitals are judged by shape: ERROR, A0, pdTRUE. Macros
/// with arguments, such as `min`, do no harm.
bool may_be_macro(std::string_view name) {
  static const Words known = words(
      "I Always False None Serial Status Success SysTick True Wire complex errno far i386 "
      "imaginary interface interrupt linux mips near noreturn small sparc stderr stdin stdout sun "
      "unix");
  const auto capitals = [](char a, char b) {
    return absl::ascii_isupper(a) && absl::ascii_isupper(b);
  };
  return known.contains(name) || std::ranges::adjacent_find(name, capitals) != name.end() ||
         (name.size() > 1 && std::ranges::none_of(name, absl::ascii_islower));
}

/// The name's words, joined by underscores: "rssi < -70" gives rssi_lt_minus_70.
std::string stem(const std::string& name) {
  static const std::map<char, const char*> signs{
      {'<', " lt "}, {'>', " gt "}, {'=', " eq "}, {'+', " plus "}};
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    if (absl::ascii_isalnum(c)) {
      spaced += c;
    } else if (!absl::ascii_isascii(c)) {
      spaced += fmt::format("x{:02x}", static_cast<unsigned char>(c));
    } else if (c == '-' && (i == 0 || !absl::ascii_isalnum(name[i - 1])) &&
               absl::ascii_isdigit(name[i + 1])) {
      spaced += " minus ";
    } else {
      spaced += signs.contains(c) ? signs.at(c) : " ";
    }
  }
  const std::vector<std::string> parts = absl::StrSplit(spaced, ' ', absl::SkipEmpty());
  if (parts.empty()) return "x" + absl::BytesToHexString(name);
  return fmt::format("{}", fmt::join(parts, "_"));
}

/// Where names share a stem, those that differ from it get their own checksum. Unlike a counter,
/// that never passes from one symbol to another when a new log adds a symbol.
std::vector<std::string> distinct_stems(const std::vector<std::string>& names) {
  std::vector<std::string> stems;
  std::map<std::string, std::size_t> uses;
  for (const std::string& name : names) ++uses[stems.emplace_back(stem(name))];
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (stems[i] == names[i] || uses[stems[i]] == 1) continue;
    do {
      stems[i] += "_" + checksum(names[i]);
    } while (!uses.emplace(stems[i], 1).second);
  }
  return stems;
}

}  // namespace

// No stem starts or ends with an underscore, so adding one keeps them distinct.
std::vector<std::string> scoped_enumerators(const std::vector<std::string>& names) {
  std::vector<std::string> enumerators = distinct_stems(names);
  for (std::string& enumerator : enumerators) {
    if (absl::ascii_isdigit(enumerator.front())) {
      enumerator.insert(0, "_");
    } else if (is_keyword(enumerator) || may_be_macro(enumerator)) {
      enumerator += '_';
    }
  }
  return enumerators;
}

std::vector<std::string> prefixed_enumerators(std::string_view prefix,
                                              const std::vector<std::string>& names) {
  std::vector<std::string> enumerators = distinct_stems(names);
  for (std::string& enumerator : enumerators) enumerator = fmt::format("{}_{}", prefix, enumerator);
  return enumerators;
}

bool is_plain_identifier(std::string_view name) {
  return absl::ascii_isalpha(name.empty() ? ' ' : name.front()) && stem(std::string(name)) == name;
}

bool is_taken_globally(std::string_view name) {
  static const Words globals = words(
      "abs accept access alarm bind bit byte clock close connect delay div exit exp free index "
      "init link listen log loop main open pause pipe poll pow printf rand random read remove "
      "round select send setup signal sin sleep socket std sync system time tone wait word write "
      "xieta yield");
  return is_keyword(name) || may_be_macro(name) || globals.contains(name) || name.ends_with("_t");
}

}  // namespace xieta
