#include "domain/priced.hpp"

#include "domain/expand.hpp"
#include "support/matrix.hpp"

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

/// Marks the steps that always ended an episode of the log, and those that the problem names.
PricedModel with_ends(PricedModel priced, const Ensemble& ensemble, const Problem& problem) {
  if (!problem.ends && std::ranges::none_of(ensemble.origin.steps, &StepCount::ends)) return priced;
  const auto was_last = logged_endings(ensemble, problem.symbols);
  // An ending that looks at the previous step needs that in the state.
  const Task stated = problem.ends.value_or(Task(problem.symbols, 0));
  if (stated.size() > 1) priced = with_task(priced, stated.reweighted(0, 0));
  for (const auto& [state, input, row] : priced.model.all_rows()) {
    for (const Branch& branch : row) {
      const bool ends = was_last({input, branch.output}) ||
                        stated.move(Mode(state % stated.size()), {input, branch.output}).reward > 0;
      priced.ends.push_back(ends ? 1 : 0);
    }
  }
  return priced;
}

}  // namespace

std::function<bool(Step)> logged_endings(const Ensemble& ensemble, const Symbols& symbols) {
  const auto& [inputs, outputs] = symbols;
  Matrix<char> seen(inputs.size(), outputs.size());
  for (const StepCount& entry : ensemble.origin.steps) {
    seen[inputs.find(ensemble.symbols.inputs[entry.step.input]).value()]
        [outputs.find(ensemble.symbols.outputs[entry.step.output]).value()] = entry.ends ? 1 : 0;
  }
  return [seen = std::move(seen)](Step step) { return seen[step.input][step.output] != 0; };
}

PricedModel PricedModel::carried_to(Model other, std::span<const std::size_t> sources) const {
  const auto gathered = [&](const std::vector<double>& values) {
    std::vector<double> copies(values.empty() ? 0 : sources.size());
    for (std::size_t b = 0; b < copies.size(); ++b) copies[b] = values[sources[b]];
    return copies;
  };
  PricedModel result;
  result.model = std::move(other);
  for (const auto& [name, limit, costs] : budgets) {
    result.budgets.push_back({name, limit, gathered(costs)});
  }
  result.durations = gathered(durations);
  result.ends = gathered(ends);
  return result;
}

PricedModel priced(std::span<const Fitted> models, const Ensemble& ensemble,
                   const Problem& problem) {
  MeasuredModel measured = expanded(models, ensemble, problem.symbols);
  PricedModel result;
  for (const auto& [name, limit, charges] : problem.budgets) {
    result.budgets.push_back({name, limit, amounts(charges, measured)});
  }
  const std::vector<double> rewards = amounts(problem.measured_rewards, measured);
  for (std::size_t b = 0; b < rewards.size(); ++b) measured.model.branches[b].reward += rewards[b];
  if (!problem.duration.empty()) result.durations = std::move(measured.means.at(problem.duration));
  result.model = std::move(measured.model);
  return with_ends(std::move(result), ensemble, problem);
}

PricedModel with_task(const PricedModel& priced, const Task& task) {
  const Model& model = priced.model;
  Model product = with_task(model, task);
  if (priced.budgets.empty() && priced.durations.empty() && priced.ends.empty()) {
    return {std::move(product)};
  }
  std::vector<std::size_t> sources;
  for (const auto& [pair, input, row] : product.all_rows()) {
    for (const Branch& branch : model.row(State(pair / task.size()), input).first(row.size())) {
      sources.push_back(model.place(branch));
    }
  }
  return priced.carried_to(std::move(product), sources);
}

}  // namespace xieta
