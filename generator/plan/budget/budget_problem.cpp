#include "plan/budget/budget_problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "domain/error.hpp"
#include "plan/budget/stationary_program.hpp"
#include "plan/minimize.hpp"

namespace xieta {

BudgetProblem::BudgetProblem(const Model& plant, const Task& goal, const Budgets& stated,
                             const DesignOptions& wishes)
    : model(plant),
      task(goal),
      budgets(stated.stated),
      options(wishes),
      long_run(plant, goal, stated),
      lifetime(stated.lifetime),
      are_ratios(stated.are_ratios) {
  for (const Budget& budget : budgets) limits.push_back(budget.limit);
}

bool BudgetProblem::suits_program() const { return is_tracked(model) && !options.open_loop; }

bool BudgetProblem::is_cheap() const { return suits_program() && is_small_program(long_run); }

void BudgetProblem::refuse(const Averages& least, std::string_view how) const {
  std::vector<std::string> figures;
  for (std::size_t k = 0; k < budgets.size(); ++k) {
    figures.push_back(fmt::format(
        "{} {} allows {}", are_ratios ? "more, where" : fmt::format("{:.6g} where", least.costs[k]),
        budgets[k].name, limits[k]));
  }
  throw UnmetRequirement("over budget: the best that {} spends {}; raise 'at_most'", how,
                         fmt::join(figures, ", and "));
}

std::optional<BudgetedController> adjusted(
    const BudgetProblem& problem, const std::function<Controller(const Values& aims)>& build) {
  constexpr int most_adjustments = 8;
  constexpr double first_margin = 1e-5, tight_margins = 5, least_slope = 0.2, greatest_slope = 20;
  std::optional<BudgetedController> best;
  Values aims = problem.limits, last_aims, last_costs;
  double margin = first_margin;
  for (int round = 0; round < most_adjustments; ++round) {
    BudgetedController found{build(aims)};
    found.controller = compacted(found.unminimized);
    if (!problem.options.has_room_for(found.controller)) break;
    found.averages = problem.long_run.averages(found.controller);
    const Values costs = found.averages.costs;
    const bool within = problem.long_run.meets_budgets(found.averages);
    if (within && (!best || found.averages.reward > best->averages.reward)) {
      best = std::move(found);
    }
    if (!within) margin *= 2;
    bool tight = false;
    Values next = aims;
    for (std::size_t k = 0; k < aims.size(); ++k) {
      const double room = problem.limits[k] - costs[k],
                   spare = margin * problem.long_run.cost_units[k];
      const bool moved = round > 0 && aims[k] != last_aims[k];
      const double slope = moved ? (costs[k] - last_costs[k]) / (aims[k] - last_aims[k]) : 1;
      next[k] += (room - spare) / std::clamp(slope, least_slope, greatest_slope);
      tight = tight || room < tight_margins * spare;
    }
    if (within && (tight || costs == last_costs)) break;
    last_aims = std::exchange(aims, next);
    last_costs = costs;
  }
  return best;
}

}  // namespace xieta
