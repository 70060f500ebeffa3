#include "domain/problem.hpp"

#include "domain/expand.hpp"

namespace xieta {
namespace {

/// By branch.
std::vector<double> amounts(const std::vector<Charge>& charges, const MeasuredModel& measured) {
  const auto& [model, means] = measured;
  std::vector<double> totals(model.branches.size());
  for (const auto& [where, steps, column, amount] : charges) {
    const double* units = column.empty() ? nullptr : means.at(column).data();
    for (const auto& [state, input, row] : model.all_rows()) {
      for (const Branch& branch : row) {
        const std::size_t b = model.place(branch);
        if (steps.contains({input, branch.output})) totals[b] += amount * (units ? units[b] : 1);
      }
    }
  }
  return totals;
}

}  // namespace

PricedModel priced(std::span<const Fitted> models, const Ensemble& ensemble,
                   const Problem& problem) {
  MeasuredModel measured = expanded(models, ensemble, problem.symbols);
  std::vector<Budget> budgets;
  for (const auto& [name, limit, charges] : problem.budgets) {
    budgets.push_back({name, limit, amounts(charges, measured)});
  }
  const std::vector<double> rewards = amounts(problem.measured_rewards, measured);
  for (std::size_t b = 0; b < rewards.size(); ++b) measured.model.branches[b].reward += rewards[b];
  return {std::move(measured.model), std::move(budgets)};
}

}  // namespace xieta
