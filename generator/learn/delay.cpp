#include "learn/delay.hpp"

#include <map>

#include "domain/error.hpp"
#include "domain/expand.hpp"
#include "markov/replay.hpp"
#include "support/probabilities.hpp"

namespace xieta {
namespace {

/// What happens when the input that arrives is unknown, as at the start of an unbroken log.
std::vector<Branch> average_row(const Model& model, State state) {
  std::map<Output, double> weights;
  for (const Branch& branch : model.rows(state)) weights[branch.output] += branch.probability;
  std::vector<Branch> row;
  row.reserve(weights.size());
  for (const auto& [output, weight] : weights) row.push_back({output, state, weight});
  normalize(row);
  return row;
}

}  // namespace

Traces without_delay(const Traces& traces, std::size_t delay) {
  if (delay == 0) return traces;

  TracesBuilder log(traces.length());
  for (const auto& [events, from_reset] : traces.runs) {
    log.begin_run(from_reset);
    for (std::size_t t = from_reset ? 0 : delay; t < events.size(); ++t) {
      log.append(arriving_step(traces, events, t, delay));
    }
  }
  Traces result = std::move(log).finish(delayed_symbols(traces.symbols));
  if (result.runs.empty()) throw BadInput("the log is shorter than the delay; log more steps");
  return result;
}

Fitted delayed(Model model, std::size_t delay) {
  if (delay == 0) return {std::move(model)};
  std::vector<bool> needed(model.symbols.inputs.size());
  needed.back() = true;
  for (std::size_t row = 0; row + 1 < model.row_starts.size(); ++row) {
    if (model.row_starts[row] < model.row_starts[row + 1]) needed[row % needed.size()] = true;
  }
  Fitted fitted{{.symbols = model.symbols, .start = model.start, .fallback = model.fallback},
                delay};
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      const auto row = model.row(state, input);
      const auto append = std::back_inserter(fitted.model.branches);
      std::ranges::copy(row, append);
      if (row.empty() && needed[input]) std::ranges::copy(average_row(model, state), append);
      fitted.model.end_row();
    }
  }
  require_expandable(fitted);
  return fitted;
}

double branch_budget(std::size_t inputs, std::size_t delay) {
  constexpr double quick_to_plan = 2e6;
  return quick_to_plan / expanded_branches(1, inputs, delay);
}

bool delay_fits(double branches, std::size_t inputs, std::size_t delay) {
  return expanded_branches(branches, inputs, delay) <= max_expanded_branches;
}

}  // namespace xieta
