#include "read/model_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "read/limits.hpp"
#include "support/probabilities.hpp"

namespace xieta {
namespace {

/// Where each part begins, and last the size. Each has a start, and no branch leaves it.
std::vector<std::size_t> parts_of(const Model& model) {
  std::vector<std::size_t> reach(model.size());  // by state: the highest that a branch joins it to
  std::vector<bool> starts(model.size());
  for (State state : model.states()) {
    for (const Branch& branch : model.rows(state)) {
      const auto [low, high] = std::minmax<std::size_t>({state, branch.next});
      reach[low] = std::max(reach[low], high);
    }
  }
  for (const auto& [state, probability] : model.start)
    starts[state] = starts[state] || probability > 0;
  std::vector<std::size_t> firsts{0};
  bool has_start = false;
  for (std::size_t state = 0, end = 0; state < model.size(); ++state) {
    end = std::max({end, state, reach[state]});
    has_start = has_start || starts[state];
    if (state == end && firsts.size() <= max_components && std::exchange(has_start, false)) {
      firsts.push_back(state + 1);
    }
  }
  firsts.back() = model.size();
  return firsts;
}

Fitted part_of(const Fitted& mixture, std::size_t first, std::size_t end) {
  const Model& model = mixture.model;
  Fitted part{{.symbols = model.symbols}};
  for (const auto& [state, probability] : model.start) {
    if (first <= state && state < end)
      part.model.start.push_back({State(state - first), probability});
  }
  part.weight = mass(part.model.start);
  normalize(part.model.start);
  for (std::size_t state = first; state < end; ++state) {
    for (Input input : model.symbols.inputs.all()) {
      for (const Branch& branch : model.row(State(state), input)) {
        part.model.branches.emplace_back(branch).next = State(branch.next - first);
        for (const auto& [column, means] : mixture.means) {
          part.means[column].push_back(means[&branch - model.branches.data()]);
        }
      }
      part.model.end_row();
    }
  }
  return part;
}

/// Whether no state's evidence differs by input, as under a delay.
bool pools_inputs(const Model& model) {
  std::size_t repeats = 0;
  for (State state : model.states()) {
    double seen = 0;
    for (Input input : model.symbols.inputs.all()) {
      const double evidence = evidence_of(model.row(state, input));
      if (evidence == 0) continue;
      if (seen > 0 && std::abs(evidence - seen) > 1e-9 * seen) return false;
      repeats += std::exchange(seen, evidence) > 0 ? 1 : 0;
    }
  }
  return repeats > 0;
}

}  // namespace

std::vector<Fitted> components_of_format_1(Fitted mixture) {
  const Model& model = mixture.model;
  const bool may_be_mixed =
      model.state_names.empty() && model.fallback.empty() && offers_inputs_everywhere(model);
  const std::vector<std::size_t> firsts =
      may_be_mixed ? parts_of(model) : std::vector<std::size_t>();
  std::vector<Fitted> components;
  for (std::size_t i = 1; firsts.size() > 2 && i < firsts.size(); ++i) {
    components.push_back(part_of(mixture, firsts[i - 1], firsts[i]));
  }
  if (components.empty()) components.push_back(std::move(mixture));
  for (Fitted& component : components) {
    component.pools_inputs = pools_inputs(component.model);
    component.was_expanded = true;
  }
  return components;
}

}  // namespace xieta
