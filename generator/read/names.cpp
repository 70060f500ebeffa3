#include "read/names.hpp"

#include <boost/locale/utf.hpp>

namespace xieta {
namespace {

bool is_text(std::string_view name) {
  namespace utf = boost::locale::utf;
  for (const auto* at = name.begin(); at != name.end();) {
    const utf::code_point point = utf::utf_traits<char>::decode(at, name.end());
    if (point == 0 || !utf::is_valid_codepoint(point)) return false;
  }
  return true;
}

}  // namespace

std::size_t Names::add_new(const Table& table, std::string_view name) {
  if (!is_text(name)) table.fail("a name is not UTF-8 text; save the file as UTF-8");
  if (names_.size() == limit_) {
    table.fail("over {} different {}; is this the right column?", limit_, kind_);
  }
  numbers_.emplace(name, names_.size());
  names_.emplace_back(name);
  return names_.size() - 1;
}

}  // namespace xieta
