#pragma once

#include <optional>
#include <span>
#include <vector>

#include "markov/game.hpp"

namespace xieta {

/// Whether these shares of a row's spare probability meet its linear bounds.
bool keeps_constraints(const Game& game, Index row, std::span<const double> shares);

/// For a row with constraints: the shares of its spare probability, each within `room`, that make Σ
/// share·worth least. Empty if the row then allows no distribution.
std::optional<Values> cheapest_shares(const Game& game, Index row, std::span<const double> worth,
                                      std::span<const double> room);

/// A distribution of the row that leads only to `allowed` states, and to every one of them that any
/// such distribution does. Empty if there is none.
std::optional<Values> widest_distribution(const Game& game, Index row,
                                          const std::vector<bool>& allowed);

}  // namespace xieta
