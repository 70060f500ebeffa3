#include "learn/hidden/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "markov/replay.hpp"
#include "support/matrix.hpp"

namespace xieta {

Counts random_counts(const EdgeLog& log, std::size_t size, Shape shape, Random& random) {
  // The spreads are of the logarithm. Counts outweigh the smoothing, which would blur the start.
  constexpr double move_spread = 1.2, output_spread = 1.5, stickiness = 8, counts_per_step = 10;
  const auto noise = [&](double spread) {
    return std::exp(spread * (random.unit() + random.unit() - 1));
  };
  std::vector<float> frequencies(log.edges.size(), 1);
  for (const std::uint32_t edge : log.sequence) ++frequencies[edge];
  // Tied moves are summed over the edges, so their noise must be shared to survive.
  Matrix<float> shared(log.traces.symbols.inputs.size() * size, size);
  for (float& weight : shared.cells()) weight = noise(2);

  Counts counts(log.edges.size(), size);
  for (std::size_t e = 0; e < log.edges.size(); ++e) {
    const Input input =
        log.form.drive == Form::input ? log.traces.steps[log.edges[e].event].input : Input(0);
    for (std::size_t i = 0; i < size; ++i) {
      const auto row = counts.moves.row(e, i);
      for (std::size_t j = 0; j < size; ++j) {
        row[j] = log.form.drive == Form::step ? noise(move_spread) : shared[input * size + i][j];
      }
      if (shape == Shape::sticky) {
        row[i] +=
            std::reduce(row.begin(), row.end()) * (log.form.drive == Form::itself ? stickiness : 1);
      }
      if (shape == Shape::ring) row[(i + 1) % size] *= 2 * size;
      const float scale = counts_per_step * frequencies[e] * noise(output_spread) /
                          std::reduce(row.begin(), row.end());
      for (float& count : row) count *= scale;
    }
  }
  counts.starts[0] = 1;
  return counts;
}

Counts counts_of(const EdgeLog& log, const Model& tracked, std::size_t size) {
  const auto walk = [&](const auto& visit) {
    replay(tracked, 0, log.traces, [&](const Replayed& seen) {
      visit(seen.before.front().state, log.sequence[seen.time], seen.after.front().state,
            seen.follows_reset);
    });
  };
  std::vector<std::size_t> visits(tracked.size());
  walk([&](State state, std::size_t, State, bool) { ++visits[state]; });
  std::vector<std::size_t> order(tracked.size()), rank(tracked.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t state) { return visits[state]; });
  size = std::min<std::size_t>(size, tracked.size() - std::ranges::count(visits, 0));
  for (std::size_t i = 0; i < order.size(); ++i) rank[order[i]] = std::min(i, size - 1);

  Counts counts(log.edges.size(), size);
  walk([&](State state, std::size_t edge, State next, bool first) {
    ++counts.moves.row(edge, rank[state])[rank[next]];
    if (first) ++counts.starts[rank[state]];
  });
  return counts;
}

Counts carried_over(const Counts& counts, const EdgeLog& from, const EdgeLog& to) {
  const auto key = [](const EdgeLog& log, std::size_t e) {
    const Step step = log.traces.steps[log.edges[e].event];
    return std::tuple(log.edges[e].context, step.input, step.output);
  };
  std::map<std::tuple<std::uint32_t, Input, Output>, std::size_t> old_edges;
  for (std::size_t e = 0; e < from.edges.size(); ++e) old_edges[key(from, e)] = e;
  Counts result(to.edges.size(), counts.size());
  result.starts = counts.starts;
  for (std::size_t e = 0; e < to.edges.size(); ++e) {
    const auto old = old_edges.find(key(to, e));
    if (old == old_edges.end()) continue;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      std::ranges::copy(counts.moves.row(old->second, i), result.moves.row(e, i).begin());
    }
  }
  return result;
}

}  // namespace xieta
