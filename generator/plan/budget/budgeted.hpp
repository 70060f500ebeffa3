#pragma once

#include "domain/problem.hpp"
#include "plan/design.hpp"

namespace xieta {

struct BudgetedDesign {
  Design design;
  Averages averages;  ///< Of its controller. Left empty without budgets.
};

/// design_controller()'s own result if that meets the budgets. Otherwise the controller, usually a
/// randomised one, that was found to earn the most a step within them. Throws UnmetRequirement,
/// with the least that can be spent, if none meets them.
BudgetedDesign design_within_budgets(const Model& model, const Task& task,
                                     const std::vector<Budget>& budgets,
                                     const DesignOptions& options, const Workers& workers);

}  // namespace xieta
