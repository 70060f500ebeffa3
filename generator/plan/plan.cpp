#include "plan/plan.hpp"

#include <stdexcept>

#include "domain/error.hpp"
#include "domain/table_layout.hpp"
#include "plan/budget/budgeted.hpp"

namespace xieta {
namespace {

/// Overrides take room of their own, so under a limit the controller is shrunk until both fit.
BudgetedDesign overridable_design(const Model& model, const std::vector<Budget>& budgets,
                                  const Problem& problem, const DesignOptions& options,
                                  const Workers& workers) {
  const bool may_grow = !options.max_states && !options.max_bytes && !options.robust &&
                        !options.confidence && !options.open_loop && budgets.empty();
  for (DesignOptions tighter = options;;) {
    auto [plain, averages] = design_within_budgets(model, problem.task, budgets, tighter, workers);
    const Design design =
        with_overrides(plain, model, problem.task, problem.prohibitions, may_grow);
    const std::size_t states = design.controller.size(), bytes = table_bytes(design.controller);
    const double room = std::min(1.0 * options.max_states.value_or(states) / states,
                                 1.0 * options.max_bytes.value_or(bytes) / bytes);
    if (room >= 1) return {design, averages};
    if (plain.controller.size() == 1) {
      throw UnmetRequirement(
          "with overrides the smallest controller has {} states and takes {} bytes; raise the "
          "limit",
          states, bytes);
    }
    tighter.max_states = std::max<std::size_t>(room * plain.controller.size(), 1);
  }
}

}  // namespace

Proposal plan(const Ensemble& ensemble, const Problem& problem, const DesignOptions& options,
              const Workers& workers) {
  auto [model, budgets] = priced(ensemble.components, ensemble, problem);
  auto [design, averages] =
      options.overrides ? overridable_design(model, budgets, problem, options, workers)
                        : design_within_budgets(model, problem.task, budgets, options, workers);
  if (const Prohibition* rule = first_broken(design.controller, problem.prohibitions)) {
    throw std::logic_error("the controller breaks the rule at " + rule->name);
  }
  return {std::move(model), std::move(budgets), std::move(design), std::move(averages)};
}

}  // namespace xieta
