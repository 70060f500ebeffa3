#pragma once

#include <optional>

#include "learn/window/history_tree.hpp"

namespace xieta {

/// The steps before an input first tells anything about the output: 0 if it does so at once, or
/// never.
std::size_t apparent_delay(const Traces& traces);

/// Picks the window, and within it how far back each history reaches, by Bayesian evidence. A
/// history is extended only where that pays, so long memory costs only the histories that need it.
/// The tree is for without_delay(traces, window.steps_in_flight()).
HistoryTree choose_histories(const Traces& traces, std::optional<std::size_t> delay);

}  // namespace xieta
