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

/// The design, with an edge for every input that may be sent in place of its own. After one it
/// keeps the prohibitions, and goes on in its best node for what the model then suggests. With
/// `may_grow`, a controller that is optimal for a tracked model gains the states to stay so, and
/// one that is too large to evaluate in every state gives way to the optimal one.
Design with_overrides(Design design, const Model& model, const Task& task,
                      const std::vector<Prohibition>& prohibitions, bool may_grow);

}  // namespace xieta
