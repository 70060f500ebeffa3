#pragma once

#include "domain/controller.hpp"
#include "domain/task.hpp"

namespace xieta {

/// A problem as a controller that hears nothing sees it: there is one output. Its task allows only
/// the inputs that are safe whatever the plant answered.
struct OpenLoopProblem {
  Model model;
  Task task;
};

/// Throws UnmetRequirement if no sequence of inputs keeps the prohibitions.
OpenLoopProblem without_outputs(const Model& model, const Task& task);

/// A controller for such a problem, over the plant's own symbols.
Controller ignoring_outputs(const Controller& blind, const Symbols& symbols);

}  // namespace xieta
