#include "domain/alphabet.hpp"

#include <set>

namespace xieta {
namespace {

template <class Symbol>
Alphabet<Symbol> united(const Alphabet<Symbol>& a, const Alphabet<Symbol>& b) {
  std::vector<std::string> names = a.names();
  names.insert(names.end(), b.names().begin(), b.names().end());
  return Alphabet<Symbol>::sorted(std::move(names));
}

}  // namespace

const std::string* repeated(const std::vector<std::string>& names) {
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (!seen.insert(name).second) return &name;
  }
  return nullptr;
}

Symbols united(const Symbols& a, const Symbols& b) {
  return {united(a.inputs, b.inputs), united(a.outputs, b.outputs)};
}

}  // namespace xieta
