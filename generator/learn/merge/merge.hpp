#pragma once

#include <optional>
#include <vector>

#include "domain/traces.hpp"
#include "learn/learned.hpp"
#include "support/matrix.hpp"

namespace xieta {

struct MergeSettings {
  double concentration = 0.1;  ///< See Dirichlet.
  double tolerance = 3;        ///< The log-odds against a merge that are needed to refuse it.
  std::size_t most_states = 400;
};

/// A deterministic automaton that starts in state 0: by state and event, the next state if known.
using Automaton = Matrix<std::optional<std::uint16_t>>;

/// The log's events, sorted by input and then by output.
std::vector<Event> events_by_step(const Traces& traces);

/// Folds the prefix tree of `episodes`, which all begin in one situation. The commonest prefix that
/// is not yet a state goes first. It merges into the state that explains its future best, unless
/// the evidence is against that, and then it becomes a state itself.
Automaton merge_states(const Traces& episodes, const MergeSettings& settings);

/// Evidence-driven state merging: a tracked model, for modes that outlast any window. State 0 knows
/// nothing, and is every other state's fallback.
Learned learn_merged(const Traces& traces, const MergeSettings& settings);

}  // namespace xieta
