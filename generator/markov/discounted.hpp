#pragma once

#include <vector>

#include "markov/game.hpp"

namespace xieta {

/// The error allowed in a value: the lesser of the two, but never less than rounding forces.
struct Tolerance {
  double absolute = 1e-6;
  double relative = 1e-11;  ///< Of the largest value.
};

struct Solution {
  std::vector<Index> rows;  ///< The player's best in each state; the first of several that tie.
  Values values;
  double residual = 0;  ///< No Bellman equation is off by more.
};

/// The max-min values of a game whose states share one discount, below 1. Throws BadInput rather
/// than return values that miss the tolerance.
Solution solve_discounted(const Game& game, Tolerance tolerance = {}, unsigned threads = 1);

/// The best rows given these values, and how far the values are from solving the game.
Solution greedy_solution(const Game& game, Values values);

}  // namespace xieta
