#pragma once

#include "learn/window/cluster.hpp"

namespace xieta {

/// Algorithm 3: splits clusters until every step leads all histories of a block into one block.
/// Successors come from the shift operator, and one without evidence agrees with any.
Groups split_until_deterministic(const CountedHistories& histories, Groups clusters);

/// The model with each block as one state that pools its evidence. The suffixes stay, as fallbacks.
Model merge_blocks(const CountedHistories& histories, const Groups& blocks);

}  // namespace xieta
