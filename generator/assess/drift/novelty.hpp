#pragma once

#include <string>
#include <vector>

#include "assess/drift/excess.hpp"

namespace xieta {

/// A symbol that a log shows and a model does not know.
struct Novelty {
  bool is_input = false;
  std::string name;
  std::size_t count = 0;
  Stretch stretch;
};

/// In order of appearance.
std::vector<Novelty> find_novelties(const Symbols& known, const Traces& log);

}  // namespace xieta
