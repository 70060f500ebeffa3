#pragma once

#include <optional>

#include "domain/traces.hpp"
#include "learn/learned.hpp"
#include "learn/window/cluster.hpp"

namespace xieta {

inline constexpr std::size_t max_history = 64;

struct WindowOptions {
  /// l1 and l2. Without them, each history is as long as the evidence supports.
  std::optional<std::pair<std::size_t, std::size_t>> history;
  /// Without it, 0 if the history is given, and otherwise chosen from the log.
  std::optional<std::size_t> delay;
  Clustering clustering;
  std::optional<double> smoothing;  ///< See smoothed(). 0 gives the paper's estimate.
};

/// Algorithms 1 to 3: a tracked model whose state is the recent history.
Learned learn_window(const Traces& traces, const WindowOptions& options);

}  // namespace xieta
