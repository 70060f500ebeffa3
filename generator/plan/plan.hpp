#pragma once

#include "domain/problem.hpp"
#include "plan/design.hpp"

namespace xieta {

/// A controller, and the model that it was made for.
struct Proposal {
  Model model;  ///< The mixture of the ensemble's components, at the problem's prices.
  std::vector<Budget> budgets;
  Design design;
  Averages long_run;  ///< Of the design, if there are budgets.
};

/// The best controller found that keeps the prohibitions, the budgets and the limits on size.
/// Throws UnmetRequirement if there is none.
Proposal plan(const Ensemble& ensemble, const Problem& problem, const DesignOptions& options,
              const Workers& workers);

}  // namespace xieta
