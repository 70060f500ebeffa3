#pragma once

#include <cstdint>
#include <vector>

#include "markov/game.hpp"

namespace xieta {

/// What a state's lower expectation is in the limit. `sure` is a chance of 1, or -1 if negated.
enum class Fate : std::uint8_t { zero, sure, finite, infinite };

struct Fates {
  std::vector<Fate> fates;  ///< By state. A `finite` one is left to be computed.
  /// By branch. Nature attains the decided values with these, and from the other states every walk
  /// ends, so policy iteration can start here.
  Values probabilities;
};

/// Where h = 1 the equations are singular in just those states whose value is zero or infinite, and
/// which these are depends only on which transitions are possible. `game` has one row for each
/// state, which holds its g; h is at most 1, and g has one sign unless every h is less.
Fates decide_on_graph(const Game& game);

}  // namespace xieta
