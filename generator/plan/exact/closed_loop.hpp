#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "domain/controller.hpp"
#include "domain/model.hpp"

namespace xieta {

/// The expected discounted reward of a controller on a model, tracked or hidden, from the model's
/// start. Rewards come from the branches, and the two share their symbols. Throws BadInput if the
/// loop reaches an input that the model has no row for. Bounds are ignored.
double controller_value(const Model& model, const Controller& controller, double discount);

/// Whether the controller's inputs are the same on every path that the closed loop can take.
bool is_open_loop(const Model& model, const Controller& controller);

// Questions about a closed loop, from the model's start. `wanted` marks outputs. The two ends of an
// answer agree unless the model has intervals, and are then outer bounds.

/// The expected number of steps up to and including the first wanted output. It may be infinite.
Interval steps_until(const Model& model, const Controller& controller,
                     const std::vector<bool>& wanted);

/// The chance of a wanted output within so many steps, or ever.
Interval chance_of(const Model& model, const Controller& controller,
                   const std::vector<bool>& wanted, std::optional<std::uint64_t> steps);

}  // namespace xieta
