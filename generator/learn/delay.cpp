#include "learn/delay.hpp"

#include <map>

#include "domain/error.hpp"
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
  for (const auto& [state, input, row] : model.all_rows())
    needed[input] = needed[input] || !row.empty();
  const auto fill = [&](State state, Input input) {
    return needed[input] ? average_row(model, state) : std::vector<Branch>();
  };
  Fitted fitted{with_rows_filled(model, fill), delay};
  require_expandable(fitted);
  return fitted;
}

double branch_budget(std::size_t inputs, std::size_t delay) {
  constexpr double quick_to_plan = 2e6;
  return quick_to_plan / expanded_branches(1, inputs, delay);
}

}  // namespace xieta
