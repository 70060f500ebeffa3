#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "domain/controller.hpp"
#include "domain/model.hpp"

namespace xieta {

// Questions about a closed loop, from the model's start. `wanted` marks outputs. The two ends of an
// answer agree unless the model has intervals, and are then outer bounds.

/// The expected number of steps up to and including the first wanted output. It may be infinite.
Interval steps_until(const Model& model, const Controller& controller,
                     const std::vector<bool>& wanted);

/// The chance of a wanted output within so many steps, or ever.
Interval chance_of(const Model& model, const Controller& controller,
                   const std::vector<bool>& wanted, std::optional<std::uint64_t> steps);

}  // namespace xieta
