#pragma once

#include "learn/learned.hpp"
#include "learn/merge/red_blue.hpp"

namespace xieta {

/// Evidence-driven state merging: a tracked model, for modes that outlast any window. State 0 knows
/// nothing, and is every other state's fallback.
Learned learn_merged(const Traces& traces, const MergeSettings& settings);

}  // namespace xieta
