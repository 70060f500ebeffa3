#pragma once

#include "markov/discounted.hpp"
#include "markov/linear_program.hpp"

namespace xieta {

/// Problem 9 of the first paper, for a precise game. Column r is the discounted number of times
/// that the game's row r is played, and row s balances the visits to state s, of which `start[s]`
/// come from outside. Rewards are in units of `reward_unit`.
LinearProgram occupation_program(const Game& game, const Values& start, double reward_unit);

/// Solves Problem 9, whose prices solve Problem 8, and reads the policy off it by Eq. 11. Throws
/// BadInput if the game is too large, or if the answer fails its Bellman check.
Solution solve_by_lp(const Game& game);

}  // namespace xieta
