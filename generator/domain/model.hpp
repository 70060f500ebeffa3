#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "domain/alphabet.hpp"
#include "domain/ids.hpp"

namespace xieta {

struct Interval {
  double low = 0;
  double high = 0;

  static Interval empty() { return {HUGE_VAL, -HUGE_VAL}; }
  void include(double value) { *this = {std::min(low, value), std::max(high, value)}; }
  void include(Interval other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
  double width() const { return std::max(high - low, 0.0); }
};

/// One thing that can happen after an input.
struct Branch {
  Output output;
  State next;
  double probability = 0;
  double reward = 0;
  double evidence = 0;  ///< How often the log showed it. Smoothing adds none.
};

/// How often the log showed any of these.
double evidence_of(std::span<const Branch> branches);

/// The chance that one more try shows something that so many did not. It is the one penalty on thin
/// counts, in planning and in assessing.
inline double unseen_chance(double tries) { return 1 / (1 + tries); }

/// The first of a row's branches that shows the output, or null.
const Branch* branch_for(std::span<const Branch> row, Output output);

/// Into the order that a Model keeps.
void sort_row(std::span<Branch> row);

struct StateWeight {
  State state;
  double probability = 0;
};

/// The plant, ξ, as a stochastic Mealy machine.
///
/// Each (state, input) has a row of branches, sorted by output and then by next state. An empty row
/// is an input that cannot be chosen there; every state has at least one that can. Build one by
/// pushing a row's branches and calling end_row(), state by state and input by input.
struct Model {
  Symbols symbols;
  std::vector<Branch> branches;
  std::vector<std::size_t> row_starts{0};
  std::vector<StateWeight> start;
  /// Empty, or one for each branch of an interval model, whose probabilities are then one coherent
  /// choice within them.
  std::vector<Interval> bounds;
  /// Empty, or for each state the one to consult about a step that its own row does not have: the
  /// same history with less remembered. A chain of these ends in a state that names itself.
  std::vector<State> fallback;
  std::vector<std::string> state_names;  ///< Empty in a learned model.
  /// Empty or, in a mixture, the component of each state. No branch joins two components.
  std::vector<std::size_t> components;

  std::size_t size() const { return (row_starts.size() - 1) / symbols.inputs.size(); }
  auto states() const { return ids<State>(size()); }
  std::string name(State state) const;
  std::size_t component(State state) const { return components.empty() ? 0 : components[state]; }
  std::size_t component_count() const { return components.empty() ? 1 : components.back() + 1; }

  std::size_t row_index(State state, Input input) const {
    return state * symbols.inputs.size() + input;
  }
  std::span<const Branch> row(State state, Input input) const {
    const std::size_t index = row_index(state, input);
    return {branches.data() + row_starts[index], branches.data() + row_starts[index + 1]};
  }
  /// All of a state's rows.
  std::span<const Branch> rows(State state) const {
    const std::size_t first = row_index(state, Input(0));
    return {branches.data() + row_starts[first],
            branches.data() + row_starts[first + symbols.inputs.size()]};
  }
  /// `for (const auto& [state, input, row] : model.all_rows())` takes them in order.
  auto all_rows() const {
    return generated(row_starts.size() - 1, [this](std::size_t index) {
      const std::size_t inputs = symbols.inputs.size();
      const std::span row(branches.data() + row_starts[index],
                          branches.data() + row_starts[index + 1]);
      return std::tuple(State(index / inputs), Input(index % inputs), row);
    });
  }
  std::size_t place(const Branch& branch) const { return &branch - branches.data(); }
  void end_row() { row_starts.push_back(branches.size()); }
};

/// Whether a controller always knows the state: there is one start, and the output names the next.
/// Such a machine is also called unifilar.
bool is_tracked(const Model& model);

/// Whether it has evidence. A hand-written model has none, and is taken as exact.
bool is_learned(const Model& model);

/// By row, unseen_chance() of its evidence. It is 0 in a state without any, since the chance of
/// getting there is counted in the row that leads to it.
std::vector<double> unseen_chances(const Model& model);

/// A state that lacks a row for an input which another state has, and that input.
std::optional<std::pair<State, Input>> missing_row(const Model& model);
/// A controller that is unsure of the state needs this.
inline bool offers_inputs_everywhere(const Model& model) { return !missing_row(model); }

/// By input, whether every state has a row for it.
std::vector<bool> offered_inputs(const Model& model);
/// The model with fill(state, input) in place of each empty row.
Model with_rows_filled(const Model& model,
                       const std::function<std::vector<Branch>(State, Input)>& fill);

/// By branch.
std::vector<double> rewards_of(const Model& model);

/// By input, the least and the most of some amounts, which are given by branch. Low is above high
/// for an input without rows.
std::vector<Interval> ranges_by_input(const Model& model, std::span<const double> amounts);

/// Spans the ranges of the inputs' rewards, but for those that lie wholly below g - 100 (best - g).
/// Here g is the most that one input is sure to pay, and best the most that any can.
Interval usual_range(std::span<const Interval> by_input);

/// Whether any branch has a reward of its own.
bool pays(const Model& model);

/// Throws BadInput: a controller sent this input where the model has no row for it.
[[noreturn]] void refuse_missing_row(const Model& model, State state, Input input);

/// The same model, numbered by `symbols`, which must hold all of its own. New inputs get empty
/// rows. `sources`, if given, receives the old place of each branch.
Model with_symbols(const Model& model, const Symbols& symbols,
                   std::vector<std::size_t>* sources = nullptr);

}  // namespace xieta
