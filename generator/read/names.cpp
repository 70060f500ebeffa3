#include "read/names.hpp"

#include <boost/locale/utf.hpp>

#include "read/spelling.hpp"

namespace xieta {

bool is_text(std::string_view name) {
  namespace utf = boost::locale::utf;
  for (const auto* at = name.begin(); at != name.end();) {
    const utf::code_point point = utf::utf_traits<char>::decode(at, name.end());
    if (point == 0 || !utf::is_valid_codepoint(point)) return false;
  }
  return true;
}

void Names::refuse_lookalikes(const Table& table, Column column, std::string_view name) {
  if (name.find('\x1B') != std::string_view::npos) {
    table.fail("'{}' holds a terminal's colour code; capture without colours", shown(name));
  }
  if (const auto [other, added] = by_gist_.emplace(gist(name), names_.size()); !added) {
    table.fail("'{}' stands beside '{}' among the {}; spell them alike, or further apart",
               shown(name), shown(names_[other->second]), kind_);
  }
  if (!table.may_be_cut(column)) return;
  for (const std::string& known : names_) {
    if (!known.starts_with(name)) continue;
    table.fail("the file stops at '{}', which may be '{}' cut short; remove the line, or end it",
               shown(name), shown(known));
  }
}

std::size_t Names::add_new(const Table& table, Column column, std::string_view name) {
  if (!is_text(name)) table.fail("a name is not UTF-8 text; save the file as UTF-8");
  if (names_.size() == limit_) {
    table.fail("over {} different {}; is this the right column?", limit_, kind_);
  }
  if (limit_ <= max_symbols) refuse_lookalikes(table, column, name);
  return append(name);
}

std::size_t Names::append(std::string_view name) {
  numbers_.emplace(name, names_.size());
  names_.emplace_back(name);
  return names_.size() - 1;
}

}  // namespace xieta
