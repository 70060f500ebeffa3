#include "domain/untried.hpp"

#include <set>

namespace xieta {
namespace {

/// A hidden model has many states for what a user would call one situation, and some that are
/// hardly ever reached. Only the first well-visited one after each kind of step is worth naming.
void drop_repeats(std::vector<Situation>& found, std::size_t inputs) {
  std::set<std::tuple<Input, Output, std::vector<Input>>> named;
  for (Situation& situation : found) {
    auto& [state, visits, untried, way] = situation;
    const Step last = way ? way->second : Step();
    if (situation.is_rare(inputs) || !named.emplace(last.input, last.output, untried).second) {
      untried.clear();
    }
  }
}

}  // namespace

std::vector<Situation> situations(const Model& model) {
  std::vector<Situation> found;
  if (!is_learned(model)) return found;
  std::vector<bool> reached(model.size());
  for (const StateWeight& start : model.start) {
    reached[start.state] = true;
    found.push_back({start.state});
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    const State state = found[i].state;
    found[i].visits = evidence_of(model.rows(state));
    // The start itself may lack evidence, as before a delay's first input arrives.
    const bool passing = found[i].visits == 0;
    for (Input input : model.symbols.inputs.all()) {
      if (!passing && evidence_of(model.row(state, input)) == 0) found[i].untried.push_back(input);
      for (const Branch& branch : model.row(state, input)) {
        if ((!passing && branch.evidence < 0.5) || reached[branch.next]) continue;
        reached[branch.next] = true;
        found.push_back({.state = branch.next, .way = std::pair(i, Step{input, branch.output})});
      }
    }
  }
  if (!is_tracked(model)) drop_repeats(found, model.symbols.inputs.size());
  return found;
}

}  // namespace xieta
