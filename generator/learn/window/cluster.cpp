#include "learn/window/cluster.hpp"

#include <algorithm>
#include <map>

namespace xieta {
namespace {

/// A history is compared with this many of the best evidenced clusters, which keeps time linear.
/// One that fits none of them stays apart, which costs states but never accuracy.
constexpr std::size_t max_rivals = 256;

/// Counts by input, then sorted by output.
using Counts = std::vector<std::map<Output, double>>;

void add(Counts& counts, const Model& model, State state) {
  for (Input input : ids<Input>(counts.size())) {
    for (const Branch& branch : model.row(state, input)) {
      counts[input][branch.output] += branch.evidence;
    }
  }
}

void compare(const CountedHistories& histories, State state, const Counts& cluster,
             Comparison& result) {
  result.cells.clear();
  result.row_ends.clear();
  for (Input input : ids<Input>(cluster.size())) {
    const auto row = histories.model.row(state, input);
    if (row.empty() || cluster[input].empty()) continue;
    auto own = row.begin();
    for (const auto& [output, count] : cluster[input]) {
      for (; own != row.end() && own->output < output; ++own) {
        result.cells.push_back({own->evidence, 0});
      }
      const bool shared = own != row.end() && own->output == output;
      result.cells.push_back({shared ? (own++)->evidence : 0, count});
    }
    for (; own != row.end(); ++own) result.cells.push_back({own->evidence, 0});
    result.row_ends.push_back(result.cells.size());
    if (!histories.sees_current_input) break;
  }
}

}  // namespace

Groups cluster_histories(const CountedHistories& histories, const Clustering& clustering) {
  const bool by_distance = clustering.test == Test::euclidean;
  const double least_similarity =
      by_distance ? -clustering.threshold.value_or(0.1) : clustering.threshold.value_or(0.01);
  std::vector<double> evidence;
  std::vector<State> order;
  for (State state : histories.model.states()) {
    evidence.push_back(evidence_of(histories.model.rows(state)));
    if (histories.complete[state]) order.push_back(state);
  }
  std::ranges::stable_sort(order, std::greater(), [&](State state) { return evidence[state]; });

  Groups clusters;
  std::vector<Counts> pooled;
  Comparison comparison;
  for (const State state : order) {
    if (evidence[state] < clustering.least_evidence * histories.model.symbols.inputs.size()) {
      clusters.push_back({state});
      continue;
    }
    std::size_t nearest = clusters.size();
    double best = least_similarity;
    for (std::size_t cluster = pooled.size(); cluster-- > 0;) {
      compare(histories, state, pooled[cluster], comparison);
      if (comparison.row_ends.empty()) continue;  // no input in common: nothing says they are alike
      const double similarity =
          by_distance ? -euclidean_distance(comparison) : p_value(clustering.test, comparison);
      if (similarity >= best) std::tie(best, nearest) = std::pair(similarity, cluster);
    }
    if (nearest == clusters.size()) {
      clusters.emplace_back();
      if (nearest < max_rivals) pooled.emplace_back(histories.model.symbols.inputs.size());
    }
    clusters[nearest].push_back(state);
    if (nearest < max_rivals) add(pooled[nearest], histories.model, state);
  }
  return clusters;
}

}  // namespace xieta
