#pragma once

#include "plan/budget/long_run.hpp"
#include "plan/design.hpp"

namespace xieta {

/// design_controller()'s own result if that meets the budgets. Otherwise the controller, usually a
/// randomised one, that was found to earn the most a step within them. If none keeps
/// their upper ends within the limits, it keeps the model's own figures there. Throws
/// UnmetRequirement, with the least that can be spent, if none does that either.
Design design_within_budgets(const Model& model, const Task& task, const Budgets& budgets,
                             const DesignOptions& options, const Workers& workers);

}  // namespace xieta
