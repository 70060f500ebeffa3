#pragma once

#include "domain/model.hpp"
#include "learn/window/history_tree.hpp"

namespace xieta {

/// ξ with one state for each history that has evidence.
struct CountedHistories {
  /// Probabilities are relative frequencies, and a row that the log never tried is empty. A suffix
  /// pools the evidence of the histories that fall back on it.
  Model model;
  /// By state: whether it is a history in its own right, rather than a suffix of longer ones.
  std::vector<bool> complete;
  std::size_t full_histories = 0;  ///< Complete, and not cut short by a reset.
  bool sees_current_input = true;  ///< If not, all rows of a state hold the same counts.
};

/// Algorithm 1. Takes one look-up a step, and memory for the histories that occur and a little
/// more.
CountedHistories count_histories(const Traces& traces, HistoryTree tree);

}  // namespace xieta
