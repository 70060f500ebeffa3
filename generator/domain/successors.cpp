#include "domain/successors.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace xieta {
namespace {

/// For each key(input, output) below `keys`, the next state that its branches favour.
template <class Key>
std::vector<std::optional<State>> usual_successors(const Model& model, std::size_t keys, Key key) {
  absl::flat_hash_map<std::pair<std::size_t, std::size_t>, double> weights;
  std::vector<double> heaviest(keys, 0);
  std::vector<std::optional<State>> usual(keys);
  for (const auto& [state, input, row] : model.all_rows()) {
    for (const Branch& branch : row) {
      const std::size_t k = key(input, branch.output);
      const double weight = weights[{k, branch.next}] += branch.evidence + branch.probability;
      if (weight > heaviest[k]) std::tie(heaviest[k], usual[k]) = std::pair(weight, branch.next);
    }
  }
  return usual;
}

}  // namespace

State Successors::operator()(State state, Step step) const {
  for (;; state = model_.fallback[state]) {
    if (const Branch* own = branch_for(model_.row(state, step.input), step.output))
      return own->next;
    if (model_.fallback.empty() || model_.fallback[state] == state) break;
  }
  const std::size_t outputs = model_.symbols.outputs.size();
  if (after_step_.empty()) {
    after_step_ = usual_successors(model_, model_.symbols.inputs.size() * outputs,
                                   [&](Input x, Output y) { return x * outputs + y; });
    after_output_ = usual_successors(model_, outputs, [](Input, Output y) { return y; });
  }
  if (const auto next = after_step_[step.input * outputs + step.output]) return *next;
  if (const auto next = after_output_[step.output]) return *next;
  const auto row = model_.row(state, step.input);
  if (!model_.fallback.empty() || row.empty()) return state;
  return std::ranges::max_element(row, {}, &Branch::probability)->next;
}

}  // namespace xieta
