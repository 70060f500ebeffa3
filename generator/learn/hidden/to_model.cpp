#include <algorithm>
#include <numeric>

#include "learn/hidden/estimate.hpp"
#include "support/matrix.hpp"
#include "support/numbering.hpp"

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
      if (listed[context][event] == 0 && tried[log.traces.steps[event].input])
        edges.push_back({context, event});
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

template <class Range>
void scale_to_one(Range&& options) {
  double total = 0;
  for (const auto& option : options) total += option.probability;
  for (auto& option : options) option.probability /= total;
}

}  // namespace

Model to_model(const EdgeLog& log, const Counts& counts, const Smoothing& smoothing) {
  const std::size_t size = counts.size(), inputs = log.traces.symbols.inputs.size();
  const std::vector<EdgeLog::Edge> edges = all_edges(log);
  const Chances chances = estimate(log, edges, counts, smoothing);
  const Matrix<double> arrivals = arrivals_of(log, counts);
  std::vector<std::vector<std::size_t>> rows(log.contexts() * inputs);
  for (std::size_t e = 0; e < edges.size(); ++e)
    rows[edges[e].context * inputs + log.traces.steps[edges[e].event].input].push_back(e);

  Model model{.symbols = log.traces.symbols};
  Numbering<Place, State> number;
  const bool resets = log.traces.has_resets();
  for (std::uint32_t context = 0; context < (resets ? 1 : log.contexts()); ++context) {
    for (std::size_t i = 0; i < size; ++i) {
      const double weight =
          resets ? chances.after_reset[i] : arrivals[context][i] / log.sequence.size();
      if (weight > 0.01 / size / log.contexts())
        model.start.push_back({number({context, i}), weight});
    }
  }
  scale_to_one(model.start);

  while (model.size() < number.size()) {
    const auto [context, i] = number[model.size()];
    for (Input input : log.traces.symbols.inputs.all()) {
      const std::size_t first = model.branches.size();
      for (const std::size_t e : rows[context * inputs + input]) {
        const auto row = chances.moves.row(e, i);
        const double chance = std::reduce(row.begin(), row.end());
        const double evidence = e < log.edges.size() ? std::reduce(counts.moves.row(e, i).begin(),
                                                                   counts.moves.row(e, i).end())
                                                     : 0;
        if (chance < 1e-3 && evidence < 0.5 && rows[context * inputs + input].size() * chance < 0.1)
          continue;
        // Dropped moves give their weight to the output's other moves.
        const double least = std::min<double>(*std::ranges::max_element(row), 1e-3 / 2);
        const auto stays = [&](std::size_t j) {
          return row[j] >= least || (e < log.edges.size() && counts.moves.row(e, i)[j] > 2);
        };
        double kept = 0;
        for (std::size_t j = 0; j < size; ++j) kept += stays(j) ? row[j] : 0;
        for (std::size_t j = 0; j < size; ++j) {
          if (!stays(j)) continue;
          model.branches.push_back({log.traces.steps[edges[e].event].output,
                                    number({log.context_after(edges[e].event), j}),
                                    row[j] * chance / kept, 0, row[j] * evidence / kept});
        }
      }
      const auto row = std::span(model.branches).subspan(first);
      std::ranges::sort(row, {}, [](const Branch& b) { return std::pair(b.output, b.next); });
      scale_to_one(row);
      model.end_row();
    }
  }
  return model;
}

}  // namespace xieta
