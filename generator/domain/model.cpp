#include "domain/model.hpp"

#include <algorithm>
#include <numeric>

#include "domain/error.hpp"

namespace xieta {

std::string Model::name(State state) const {
  return state_names.empty() ? "s" + std::to_string(state) : state_names[state];
}

double evidence_of(std::span<const Branch> branches) {
  double total = 0;
  for (const Branch& branch : branches) total += branch.evidence;
  return total;
}

const Branch* branch_for(std::span<const Branch> row, Output output) {
  const auto found = std::ranges::lower_bound(row, output, {}, &Branch::output);
  return found != row.end() && found->output == output ? &*found : nullptr;
}

void sort_row(std::span<Branch> row) {
  std::ranges::sort(row, {}, [](const Branch& b) { return std::pair(b.output, b.next); });
}

bool is_learned(const Model& model) {
  return std::ranges::any_of(model.branches, [](const Branch& b) { return b.evidence > 0; });
}

std::vector<double> unseen_chances(const Model& model) {
  std::vector<double> chances;
  for (State state : model.states()) {
    const bool visited = evidence_of(model.rows(state)) > 0;
    for (Input input : model.symbols.inputs.all()) {
      chances.push_back(visited ? unseen_chance(evidence_of(model.row(state, input))) : 0);
    }
  }
  return chances;
}

std::optional<std::pair<State, Input>> missing_row(const Model& model) {
  for (const auto& [state, input, row] : model.all_rows()) {
    const bool lacks = row.empty();
    if (lacks != model.row(State(0), input).empty()) {
      return std::pair(lacks ? state : State(0), input);
    }
  }
  return std::nullopt;
}

std::vector<bool> offered_inputs(const Model& model) {
  std::vector<bool> offered(model.symbols.inputs.size(), true);
  for (const auto& [state, input, row] : model.all_rows())
    offered[input] = offered[input] && !row.empty();
  return offered;
}

Model with_rows_filled(const Model& model,
                       const std::function<std::vector<Branch>(State, Input)>& fill) {
  Model result{.symbols = model.symbols, .start = model.start, .fallback = model.fallback};
  for (const auto& [state, input, row] : model.all_rows()) {
    result.branches.insert(result.branches.end(), row.begin(), row.end());
    if (row.empty()) std::ranges::copy(fill(state, input), std::back_inserter(result.branches));
    result.end_row();
  }
  return result;
}

std::vector<double> rewards_of(const Model& model) {
  std::vector<double> rewards(model.branches.size());
  std::ranges::transform(model.branches, rewards.begin(), &Branch::reward);
  return rewards;
}

std::vector<Interval> ranges_by_input(const Model& model, std::span<const double> amounts) {
  std::vector<Interval> ranges(model.symbols.inputs.size(), Interval::empty());
  for (const auto& [state, input, row] : model.all_rows()) {
    for (const Branch& branch : row) ranges[input].include(amounts[model.place(branch)]);
  }
  return ranges;
}

Interval usual_range(std::span<const Interval> by_input) {
  constexpr double outlier_distance = 100;
  double guaranteed = -HUGE_VAL, best = -HUGE_VAL;
  for (const auto& [low, high] : by_input) {
    if (low <= high) guaranteed = std::max(guaranteed, low);
    best = std::max(best, high);
  }
  Interval usual = Interval::empty();
  for (const Interval range : by_input) {
    if (best == guaranteed || range.high >= guaranteed - outlier_distance * (best - guaranteed)) {
      usual.include(range);
    }
  }
  return usual;
}

bool pays(const Model& model) {
  return std::ranges::any_of(model.branches, [](const Branch& b) { return b.reward != 0; });
}

void refuse_missing_row(const Model& model, State state, Input input) {
  throw BadInput(
      "the controller sends '{}' in state '{}', where the model has no row for it; add one",
      model.symbols.inputs[input], model.name(state));
}

bool is_tracked(const Model& model) {
  for (const auto& [state, input, row] : model.all_rows()) {
    const auto ambiguous = [](const Branch& a, const Branch& b) {
      return a.output == b.output && a.next != b.next;
    };
    if (std::ranges::adjacent_find(row, ambiguous) != row.end()) return false;
  }
  return model.start.size() == 1;
}

Model with_symbols(const Model& model, const Symbols& symbols, std::vector<std::size_t>* sources) {
  std::vector<Output> outputs;
  for (const std::string& name : model.symbols.outputs.names()) {
    outputs.push_back(symbols.outputs.find(name).value());
  }
  std::vector<std::optional<Input>> old_inputs;
  for (const std::string& name : symbols.inputs.names()) {
    old_inputs.push_back(model.symbols.inputs.find(name));
  }

  Model result{.symbols = symbols,
               .start = model.start,
               .fallback = model.fallback,
               .state_names = model.state_names,
               .components = model.components};
  result.branches.reserve(model.branches.size());
  std::vector<std::size_t> order;
  for (State state : model.states()) {
    for (const std::optional<Input>& input : old_inputs) {
      order.resize(input ? model.row(state, *input).size() : 0);
      if (input) {
        std::iota(order.begin(), order.end(), model.row_starts[model.row_index(state, *input)]);
      }
      std::ranges::sort(order, {}, [&](std::size_t b) {
        return std::pair<std::size_t, std::size_t>(outputs[model.branches[b].output], b);
      });
      for (const std::size_t b : order) {
        result.branches.push_back(model.branches[b]);
        result.branches.back().output = outputs[model.branches[b].output];
        if (!model.bounds.empty()) result.bounds.push_back(model.bounds[b]);
        if (sources) sources->push_back(b);
      }
      result.end_row();
    }
  }
  return result;
}

}  // namespace xieta
