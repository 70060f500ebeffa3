#include "domain/alphabet.hpp"

namespace xieta {
namespace {

template <class Symbol>
Alphabet<Symbol> united(const Alphabet<Symbol>& a, const Alphabet<Symbol>& b) {
  std::vector<std::string> names = a.names();
  names.insert(names.end(), b.names().begin(), b.names().end());
  return Alphabet<Symbol>::sorted(std::move(names));
}

}  // namespace

Symbols united(const Symbols& a, const Symbols& b) {
  return {united(a.inputs, b.inputs), united(a.outputs, b.outputs)};
}

}  // namespace xieta
