#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "domain/controller.hpp"
#include "domain/model.hpp"

namespace xieta {

/// A share of the discounted time, (1 - β) Σ βᵗ P(state and node at step t). The node is the one
/// that sends. The shares of a closed loop sum to 1, and a pair may stand more than once.
struct Visit {
  State state;
  Node node;
  double share;
};

/// The discounted occupancy of a closed loop, by iteration. Where that would take more than `work`
/// multiply-adds, it is sampled instead.
std::vector<Visit> occupancy(const Model& model, const Controller& controller, double discount,
                             double work);

/// From a simulation that resets with a chance of 1 - discount a step.
std::vector<Visit> sampled_occupancy(const Model& model, const Controller& controller,
                                     double discount, std::size_t steps, std::uint64_t seed);

/// A model with the draw of the input built in, and the controller that sends the one input left.
/// States and branches keep their places.
struct DrawnLoop {
  Model model;
  Controller controller;
};

/// Each input that a state offers is drawn there in proportion to its `odds`.
DrawnLoop with_drawn_inputs(Model model, const std::function<double(State, Input)>& odds);

}  // namespace xieta
