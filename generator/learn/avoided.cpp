#include "learn/avoided.hpp"

#include <numeric>

#include "support/matrix.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

/// Random inputs miss a pair that was due this often once in 500 million times.
constexpr double suspicious = 20;
constexpr std::size_t max_branches = 10'000'000;

/// Kinds of step, by the inputs that never followed them. Kind 0 avoids none.
struct Kinds {
  Numbering<std::vector<bool>> avoided;
  Matrix<std::size_t> of_step;
};

Kinds kinds_of_step(const Traces& traces) {
  const std::size_t inputs = traces.symbols.inputs.size();
  Matrix<std::size_t> followers(traces.steps.size(), inputs);
  for (const auto& [events, from_reset] : traces.runs) {
    for (std::size_t t = 1; t < events.size(); ++t) {
      ++followers[events[t - 1]][traces.steps[events[t]].input];
    }
  }
  std::vector<double> shares(inputs);
  const double length = traces.length();
  for (Event event : ids<Event>(followers.rows())) {
    for (Input input : ids<Input>(inputs)) shares[input] += followers[event][input] / length;
  }

  Kinds kinds;
  kinds.of_step = {inputs, traces.symbols.outputs.size()};
  std::vector<bool> avoided(inputs);
  kinds.avoided(avoided);
  for (Event event : ids<Event>(followers.rows())) {
    const std::size_t seen = std::reduce(followers[event].begin(), followers[event].end());
    for (Input input : ids<Input>(inputs)) {
      avoided[input] = followers[event][input] == 0 && seen * shares[input] >= suspicious;
    }
    kinds.of_step[traces.steps[event].input][traces.steps[event].output] = kinds.avoided(avoided);
  }
  return kinds;
}

}  // namespace

Model with_avoided_inputs_marked(Model model, const Traces& traces) {
  const Kinds kinds = kinds_of_step(traces);
  const std::size_t count = kinds.avoided.size();
  if (count == 1 || count * model.branches.size() > max_branches) return model;

  Model marked{.symbols = model.symbols};
  for (const auto& [state, probability] : model.start) {
    marked.start.push_back({State(state * count), probability});
  }
  for (State state : model.states()) {
    for (std::size_t kind = 0; kind < count; ++kind) {
      if (!model.fallback.empty()) {
        marked.fallback.emplace_back(model.fallback[state] * count + kind);
      }
      for (Input input : model.symbols.inputs.all()) {
        for (Branch branch : model.row(state, input)) {
          branch.next = State(branch.next * count + kinds.of_step[input][branch.output]);
          if (kinds.avoided.keys()[kind][input]) branch.evidence = 0;
          marked.branches.push_back(branch);
        }
        marked.end_row();
      }
    }
  }
  return marked;
}

}  // namespace xieta
