#pragma once

#include <optional>
#include <vector>

#include "learn/window/count.hpp"
#include "learn/window/similarity.hpp"

namespace xieta {

struct Clustering {
  Test test = Test::chi_squared;
  /// The least p-value at which a history joins a cluster (default 0.01), or the greatest Euclidean
  /// distance (default 0.1).
  std::optional<double> threshold;
  /// A history with less evidence than this for each input stays apart: no test could object to it.
  double least_evidence = 0;
};

/// Groups of complete histories. Groups and their members both come best evidenced first.
using Groups = std::vector<std::vector<State>>;

/// Algorithm 2: groups the histories whose next outputs look alike. A cluster pools its counts.
Groups cluster_histories(const CountedHistories& histories, const Clustering& clustering);

/// Algorithm 3: splits clusters until every step leads all histories of a block into one block.
/// Successors come from the shift operator, and one without evidence agrees with any.
Groups split_until_deterministic(const CountedHistories& histories, Groups clusters);

/// The model with each block as one state that pools its evidence. The suffixes stay, as fallbacks.
Model merge_blocks(const CountedHistories& histories, const Groups& blocks);

}  // namespace xieta
