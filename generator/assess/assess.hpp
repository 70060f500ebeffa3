#pragma once

#include "assess/verdict.hpp"
#include "plan/plan.hpp"

namespace xieta {

/// How good the controller is on the real plant, beside its rivals.
Verdict assess(const Ensemble& ensemble, const Problem& problem, const Proposal& proposal,
               const Workers& workers);

/// Sends one input, or the first that the task allows where it forbids that one.
struct FixedInput {
  Input input;
  Controller controller;
};

/// The one that earns most on the model, among those that keep the budgets.
std::optional<FixedInput> best_fixed_input(const Model& model, const Task& task,
                                           const std::vector<Budget>& budgets);

/// The few situations and inputs that these controllers rely on most for the evidence there is.
std::vector<CoverageGap> widest_gaps(const Model& model, const std::vector<Controller>& controllers,
                                     double discount);

}  // namespace xieta
