#include "plan/budget/budgeted.hpp"

#include "domain/error.hpp"
#include "plan/budget/budget_problem.hpp"
#include "plan/budget/stationary_program.hpp"

namespace xieta {
namespace {

/// The linear program comes first. Taking turns is for a hidden model, a limit on size, or an
/// optimum that lies in several recurrent classes.
std::optional<BudgetedController> best_within_budgets(const BudgetProblem& problem,
                                                      const Controller& unpriced,
                                                      const Workers& workers) {
  if (!problem.suits_program()) return by_pricing(problem, unpriced, std::nullopt, workers);
  const LongRunEvaluator& long_run = problem.long_run;
  const Allocation bound = best_occupation(long_run, problem.limits);
  if (!bound.feasible)
    problem.refuse(bound.averages, problem.is_cheap() ? "can be had" : "was found");
  std::optional<BudgetedController> direct = adjusted(problem, [&](const Values& aims) {
    const Allocation allocation = aims == problem.limits ? bound : best_occupation(long_run, aims);
    return occupying_controller(problem.model, problem.task, long_run, allocation.shares);
  });
  const bool attains = direct && direct->averages.reward > bound.averages.reward - problem.slight();
  if (attains || !offers_inputs_everywhere(problem.model)) return direct;
  return by_pricing(problem, unpriced, direct, workers);
}

Design budgeted_design(const BudgetProblem& problem, const Design& unpriced,
                       const Workers& workers) {
  if (problem.long_run.meets_budgets(problem.long_run.averages(unpriced.controller)))
    return unpriced;
  const std::optional<BudgetedController> found =
      best_within_budgets(problem, unpriced.controller, workers);
  if (!found) {
    throw UnmetRequirement(
        "{}: no controller was found that keeps the budgets on every course that the plant can "
        "take, and fits any limit on size; loosen one",
        problem.budgets.front().name);
  }
  Design design = design_of(found->controller, found->unminimized, problem.long_run.product,
                            problem.task.discount());
  design.bound = unpriced.bound;
  design.open_loop = design.open_loop || problem.options.open_loop;
  return design;
}

}  // namespace

Design design_within_budgets(const Model& model, const Task& task, const Budgets& budgets,
                             const DesignOptions& options, const Workers& workers) {
  if (budgets.stated.empty()) return design_controller(model, task, options, workers);
  if (options.robust || options.confidence || !model.bounds.empty()) {
    throw BadInput(
        "{}: a budget cannot be combined with --robust, --confidence or intervals; drop one",
        budgets.stated.front().name);
  }
  DesignOptions frugal = options;
  constexpr std::size_t repeats = 10;  // many controllers are valued, each many times over
  frugal.most_pairs /= repeats;
  frugal.effort /= repeats;
  const Design unpriced = design_controller(model, task, frugal, workers);
  try {
    return budgeted_design({model, task, budgets, frugal}, unpriced, workers);
  } catch (const UnmetRequirement&) {
    if (!budgets.upper_ends) throw;
  }
  Budgets without_margin = budgets;
  without_margin.upper_ends = nullptr;
  return budgeted_design({model, task, without_margin, frugal}, unpriced, workers);
}

}  // namespace xieta
