#include "learn/window/count.hpp"

#include <algorithm>
#include <tuple>

namespace xieta {
namespace {

struct Tally {
  History history;
  Step step;
  double count;

  auto row() const { return std::pair(history, step.input); }
  auto key() const { return std::pair(row(), step.output); }
};

/// How often each step followed each history or, for a suffix, any that ends in it. Sorted.
std::vector<Tally> tally_steps(const Traces& traces, HistoryTree& tree) {
  struct Edge {
    History next;
    std::size_t count;
  };
  const auto key = [](History history, Event event) {
    return std::uint64_t{history} << 16U | event;
  };
  absl::flat_hash_map<std::uint64_t, Edge> edges;
  for (const Run& run : traces.runs) {
    History history = tree.start(run.from_reset);
    for (const Event event : run.events) {
      const auto [place, added] = edges.try_emplace(key(history, event));
      if (added) place->second.next = tree.shift(history, traces.steps[event]);
      ++place->second.count;
      history = place->second.next;
    }
  }

  const bool by_input = tree.window().sees_current_input();
  absl::flat_hash_map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, std::size_t> pooled;
  for (const auto& [from, edge] : edges) {
    const Step step = traces.steps[from & 0xFFFFU];
    for (History history(from >> 16U);; history = tree.suffix(history)) {
      pooled[{history, by_input ? step.input : Input(0), step.output}] += edge.count;
      if (history == 0) break;
    }
  }
  std::vector<Tally> tallies;
  tallies.reserve(pooled.size());
  for (const auto& [at, count] : pooled) {
    const auto [history, input, output] = at;
    tallies.push_back(
        {History(history), {Input(input), Output(output)}, static_cast<double>(count)});
  }
  std::ranges::sort(tallies, {}, &Tally::key);
  return tallies;
}

std::span<const Tally> row_of(const std::vector<Tally>& tallies, History history, Input input) {
  const std::pair row(history, input);
  return {std::ranges::lower_bound(tallies, row, {}, &Tally::row),
          std::ranges::upper_bound(tallies, row, {}, &Tally::row)};
}

std::vector<bool> tried_inputs(const Traces& traces) {
  std::vector<bool> tried(traces.symbols.inputs.size());
  for (const Run& run : traces.runs) {
    for (const Event event : run.events) tried[traces.steps[event].input] = true;
  }
  return tried;
}

}  // namespace

CountedHistories count_histories(const Traces& traces, HistoryTree tree) {
  const std::vector<Tally> tallies = tally_steps(traces, tree);

  // A history with no evidence, such as the last of a run, stands for its longest suffix with some.
  std::vector<bool> has_evidence(tree.size());
  for (const Tally& tally : tallies) has_evidence[tally.history] = true;
  std::vector<History> histories;
  std::vector<State> state_of(tree.size());
  for (History history : ids<History>(tree.size())) {
    state_of[history] =
        has_evidence[history] ? State(histories.size()) : state_of[tree.suffix(history)];
    if (has_evidence[history]) histories.push_back(history);
  }

  CountedHistories result{.model = {.symbols = traces.symbols},
                          .sees_current_input = tree.window().sees_current_input()};
  Model& model = result.model;
  model.start = {{state_of[tree.start(traces.has_resets())], 1}};
  const std::vector<bool> tried = tried_inputs(traces);
  for (const History history : histories) {
    model.fallback.push_back(state_of[tree.suffix(history)]);
    result.complete.push_back(!tree.is_split(history));
    if (result.complete.back() && !tree.follows_reset(history)) ++result.full_histories;
    for (Input input : traces.symbols.inputs.all()) {
      const Input counted_as = result.sees_current_input ? input : Input(0);
      const auto row =
          tried[input] ? row_of(tallies, history, counted_as) : std::span<const Tally>();
      double total = 0;
      for (const Tally& tally : row) total += tally.count;
      for (const Tally& tally : row) {
        const State next = state_of[tree.longest_known(history, {input, tally.step.output})];
        model.branches.push_back({tally.step.output, next, tally.count / total, 0, tally.count});
      }
      model.end_row();
    }
  }
  return result;
}

}  // namespace xieta
