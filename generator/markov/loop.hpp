#pragma once

#include <optional>
#include <vector>

#include "domain/controller.hpp"
#include "domain/model.hpp"
#include "markov/game.hpp"

namespace xieta {

/// A model and a controller together: a Markov chain on the pairs that they can reach.
struct Loop {
  struct Pair {
    State state;
    Node node;  ///< Arrived in. A randomised controller has yet to draw.
  };

  std::vector<Pair> pairs;      ///< Those of the model's start come first, in its order.
  Game game;                    ///< One row for each pair.
  std::vector<Output> outputs;  ///< By branch of the game.
};

/// Which of an interval model's numbers count.
enum class Reading { probabilities, bounds };

/// Throws BadInput if the loop reaches an input that the model has no row for. Bounds can be read
/// only with a controller that does not draw.
Loop close_loop(const Model& model, const Controller& controller, double discount, Reading reading);
/// Nothing, and soon, if the loop has more than `most_pairs`.
std::optional<Loop> close_loop_within(const Model& model, const Controller& controller,
                                      double discount, Reading reading, std::size_t most_pairs);

/// Calls visit(node, branch, probability) for each of the model's branches that a pair may take
/// next. The node is the one that sends.
void for_each_branch(const Model& model, const Controller& controller, Loop::Pair pair,
                     const auto& visit) {
  controller.for_each_landing(pair.node, [&](Node node, double chance) {
    const auto row = model.row(pair.state, controller.inputs[node]);
    if (row.empty()) refuse_missing_row(model, pair.state, controller.inputs[node]);
    for (const Branch& branch : row) visit(node, branch, chance * branch.probability);
  });
}

/// The least and the most discounted reward that an interval model allows a controller. These are
/// outer bounds, since the probabilities may differ from one node of the controller to the next.
Interval value_bounds(const Model& model, const Controller& controller, double discount);

/// The mean of a loop's values over the model's start.
double from_start(const Model& model, const Values& values);

}  // namespace xieta
