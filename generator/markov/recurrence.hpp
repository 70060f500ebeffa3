#pragma once

#include <vector>

#include "markov/game.hpp"

namespace xieta {

/// States that a chain never leaves once it is among them, and keeps returning to.
struct RecurrentClass {
  std::vector<Index> states;
  Values shares;  ///< Of the time, in the long run.
};

/// `chain` is a precise game with one row for each state. Its discount is ignored.
std::vector<RecurrentClass> recurrent_classes(const Game& chain);

}  // namespace xieta
