#pragma once

#include <vector>

#include "domain/controller.hpp"
#include "domain/model.hpp"
#include "markov/game.hpp"

namespace xieta {

/// A model and a controller together: a Markov chain on the pairs that they can reach.
struct Loop {
  struct Pair {
    State state;
    Node node;
  };

  std::vector<Pair> pairs;      ///< Those of the model's start come first, in its order.
  Game game;                    ///< One row for each pair.
  std::vector<Output> outputs;  ///< By branch of the game.
};

/// Which of an interval model's numbers count.
enum class Reading { probabilities, bounds };

/// Throws BadInput if the loop reaches an input that the model has no row for.
Loop close_loop(const Model& model, const Controller& controller, double discount, Reading reading);

/// The mean of a loop's values over the model's start.
double from_start(const Model& model, const Values& values);

}  // namespace xieta
