#include <algorithm>
#include <numeric>

#include "learn/hidden/estimate.hpp"
#include "support/matrix.hpp"
#include "support/numbering.hpp"
#include "support/probabilities.hpp"

namespace xieta {
namespace {

/// A context and a hidden state.
using Place = std::pair<std::uint32_t, std::size_t>;

/// The log's edges, and then every other event in every context, so that the model rules out
/// little.
std::vector<EdgeLog::Edge> all_edges(const EdgeLog& log) {
  Matrix<char> listed(log.contexts(), log.traces.steps.size());
  std::vector<EdgeLog::Edge> edges = log.edges;
  std::vector<bool> tried(log.traces.symbols.inputs.size());
  for (const auto& [context, event] : edges) {
    listed[context][event] = 1;
    tried[log.traces.steps[event].input] = true;
  }
  for (std::uint32_t context = 0; context < listed.rows(); ++context) {
    for (Event event : ids<Event>(listed.columns())) {
      if (listed[context][event] == 0 && tried[log.traces.steps[event].input]) {
        edges.push_back({context, event});
      }
    }
  }
  return edges;
}

/// How often the log arrived in each place.
Matrix<double> arrivals_of(const EdgeLog& log, const Counts& counts) {
  Matrix<double> arrivals(log.contexts(), counts.size());
  for (std::size_t e = 0; e < log.edges.size(); ++e) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      for (std::size_t j = 0; j < counts.size(); ++j) {
        arrivals[log.context_after(log.edges[e].event)][j] += counts.moves.row(e, i)[j];
      }
    }
  }
  return arrivals;
}

/// The moves with one of a row's `outputs` that are likely enough, or were seen often enough, to
/// keep. They take on the chance and the evidence of the rest.
std::vector<Branch> notable_moves(std::span<const float> chances, std::span<const float> seen,
                                  std::size_t outputs) {
  constexpr double least_chance = 1e-3, share_of_even = 0.1, once = 0.5;
  const double chance = std::reduce(chances.begin(), chances.end());
  const double evidence = std::reduce(seen.begin(), seen.end());
  if (chance < std::min(least_chance, share_of_even / outputs) && evidence < once) return {};
  const double least = std::min<double>(std::ranges::max(chances), least_chance / 2);
  std::vector<Branch> moves;
  double kept = 0;
  for (State next : ids<State>(chances.size())) {
    if (chances[next] < least && seen[next] <= 2) continue;
    moves.push_back({.next = next, .probability = chances[next]});
    kept += chances[next];
  }
  for (Branch& move : moves) {
    move.evidence = move.probability * evidence / kept;
    move.probability *= chance / kept;
  }
  return moves;
}

}  // namespace

Model to_model(const EdgeLog& log, const Counts& counts, const Smoothing& smoothing) {
  const std::size_t size = counts.size(), inputs = log.traces.symbols.inputs.size();
  const std::vector<EdgeLog::Edge> edges = all_edges(log);
  const Parameters chances = estimate(log, edges, counts, smoothing);
  const Matrix<double> arrivals = arrivals_of(log, counts);
  std::vector<std::vector<std::size_t>> rows(log.contexts() * inputs);
  for (std::size_t e = 0; e < edges.size(); ++e) {
    rows[edges[e].context * inputs + log.traces.steps[edges[e].event].input].push_back(e);
  }

  Model model{.symbols = log.traces.symbols};
  Numbering<Place, State> number;
  constexpr double least_start = 0.01;  // of an even share
  const bool resets = log.traces.has_resets();
  for (std::uint32_t context = 0; context < (resets ? 1 : log.contexts()); ++context) {
    for (std::size_t i = 0; i < size; ++i) {
      const double weight =
          resets ? chances.after_reset[i] : arrivals[context][i] / log.sequence.size();
      if (weight > least_start / size / log.contexts()) {
        model.start.push_back({number({context, i}), weight});
      }
    }
  }
  normalize(model.start);

  const std::vector<float> never_seen(counts.moves.width());
  while (model.size() < number.size()) {
    const auto [context, i] = number[model.size()];
    for (Input input : log.traces.symbols.inputs.all()) {
      const std::size_t first = model.branches.size();
      const std::vector<std::size_t>& candidates = rows[context * inputs + input];
      for (const std::size_t e : candidates) {
        const auto seen = e < log.edges.size() ? counts.moves.row(e, i) : std::span(never_seen);
        const Event event = edges[e].event;
        for (Branch branch : notable_moves(chances.moves.row(e, i), seen, candidates.size())) {
          branch.output = log.traces.steps[event].output;
          branch.next = number({log.context_after(event), branch.next});
          model.branches.push_back(branch);
        }
      }
      const auto row = std::span(model.branches).subspan(first);
      sort_row(row);
      normalize(row);
      model.end_row();
    }
  }
  return model;
}

}  // namespace xieta
