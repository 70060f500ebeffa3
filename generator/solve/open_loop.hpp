#pragma once

#include "domain/controller.hpp"
#include "domain/task.hpp"

namespace xieta {

/// A problem as a controller that hears nothing sees it: there is one output. Its task allows only
/// the inputs that are safe whatever the plant answered.
struct DeafProblem {
  Model model;
  Task task;
};

/// Throws UnmetRequirement if no sequence of inputs keeps the prohibitions.
DeafProblem without_outputs(const Model& model, const Task& task);

/// A controller for a deaf problem, over the plant's own symbols.
Controller ignoring_outputs(const Controller& deaf, const Symbols& symbols);

}  // namespace xieta
