#include "domain/untried.hpp"

#include <algorithm>

namespace xieta {

std::vector<Situation> situations(const Model& model) {
  // A hidden model's evidence is an expected count, which is never quite 0.
  constexpr double once = 0.5;
  std::vector<Situation> found;
  if (std::ranges::none_of(model.branches, [](const Branch& b) { return b.evidence > 0; })) {
    return found;
  }
  std::vector<bool> reached(model.size());
  for (const Start& start : model.start) {
    reached[start.state] = true;
    found.push_back({start.state});
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (Input input : model.symbols.inputs.all()) {
      double tries = 0;
      for (const Branch& branch : model.row(found[i].state, input)) {
        tries += branch.evidence;
        if (branch.evidence < once || reached[branch.next]) continue;
        reached[branch.next] = true;
        found.push_back({.state = branch.next, .way = std::pair(i, Step{input, branch.output})});
      }
      found[i].visits += tries;
      if (tries < once) found[i].untried.push_back(input);
    }
  }
  return found;
}

}  // namespace xieta
