#include "learn/delay.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "domain/error.hpp"

namespace xieta {
namespace {

constexpr double max_branches = 30e6;

/// The inputs in flight, oldest first.
using Line = std::vector<std::uint16_t>;

/// What happens while the inputs in flight are unknown ones, as at the start of an unbroken log.
std::vector<Branch> average_row(const Model& model, State state) {
  std::map<Output, double> weights;
  double total = 0;
  for (Input input : model.symbols.inputs.all()) {
    for (const Branch& branch : model.row(state, input)) {
      weights[branch.output] += branch.probability;
      total += branch.probability;
    }
  }
  std::vector<Branch> row;
  row.reserve(weights.size());
  for (const auto& [output, weight] : weights) row.push_back({output, state, weight / total});
  return row;
}

}  // namespace

bool delay_fits(std::size_t branches, std::size_t inputs, std::size_t delay) {
  return branches * std::pow(inputs, delay) <= max_branches;
}

Traces without_delay(const Traces& traces, std::size_t delay) {
  if (delay == 0) return traces;
  const Input nothing(traces.symbols.inputs.size());
  TracesBuilder log(traces.length());
  for (const auto& [events, from_reset] : traces.runs) {
    log.begin_run(from_reset);
    for (std::size_t t = from_reset ? 0 : delay; t < events.size(); ++t) {
      const Input cause = t < delay ? nothing : traces.steps[events[t - delay]].input;
      log.append({cause, traces.steps[events[t]].output});
    }
  }
  std::vector<std::string> inputs = traces.symbols.inputs.names();
  inputs.emplace_back();
  Traces result = std::move(log).finish({Alphabet<Input>(inputs), traces.symbols.outputs});
  if (result.runs.empty()) throw BadInput("the log is shorter than the delay; log more steps");
  return result;
}

Model with_delay(const Model& model, std::size_t delay) {
  if (delay == 0) return model;
  std::vector<std::string> inputs = model.symbols.inputs.names();
  inputs.pop_back();
  const Input nothing(inputs.size());
  if (!delay_fits(model.branches.size(), inputs.size(), delay)) {
    throw BadInput("{} inputs in flight make over {} branches; use a shorter delay or history",
                   delay, max_branches);
  }
  std::vector<bool> tried(inputs.size() + 1);
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      if (!model.row(state, input).empty()) tried[input] = true;
    }
  }

  Model result{.symbols = {Alphabet<Input>(inputs), model.symbols.outputs}};
  absl::flat_hash_map<std::pair<std::size_t, Line>, State> numbers;
  std::vector<std::pair<State, Line>> queue;
  const auto number = [&](const auto& self, State state, const Line& line) -> State {
    if (const auto found = numbers.find(std::pair(std::size_t{state}, line));
        found != numbers.end()) {
      return found->second;
    }
    if (!model.fallback.empty()) {
      const State shorter = model.fallback[state];
      result.fallback.push_back(shorter == state ? State(queue.size()) : self(self, shorter, line));
    }
    queue.emplace_back(state, line);
    return numbers[{state, line}] = State(queue.size() - 1);
  };

  for (const auto& [state, probability] : model.start) {
    result.start.push_back({number(number, state, Line(delay, nothing)), probability});
  }
  while (result.size() < queue.size()) {
    auto [state, line] = queue[result.size()];
    const auto known = model.row(state, Input(line.front()));
    const std::vector<Branch> row =
        known.empty() ? average_row(model, state) : std::vector(known.begin(), known.end());
    std::shift_left(line.begin(), line.end(), 1);
    for (Input input : result.symbols.inputs.all()) {
      line.back() = input;
      const std::size_t first = result.branches.size();
      for (Branch branch : tried[input] ? std::span(row) : std::span<const Branch>()) {
        branch.next = number(number, branch.next, line);
        result.branches.push_back(branch);
      }
      std::ranges::sort(std::span(result.branches).subspan(first), {},
                        [](const Branch& b) { return std::pair(b.output, b.next); });
      result.end_row();
    }
  }
  return result;
}

}  // namespace xieta
