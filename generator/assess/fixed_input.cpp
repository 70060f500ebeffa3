#include "assess/stages.hpp"

#include <algorithm>

#include "domain/unfold.hpp"
#include "plan/minimize.hpp"

namespace xieta {
namespace {

Controller always(Input wanted, const Task& task, const Symbols& symbols) {
  return minimized(unfold(
      symbols, Mode(0), [&](Mode mode) { return task.allowed_for(mode, wanted); },
      [&](Mode mode, Step step) { return task.move(mode, step).next; }));
}

bool keeps_budgets(const Valuation& valuation, const std::vector<Budget>& budgets,
                   const Measure& measure) {
  return std::ranges::all_of(budgets, [&](const Budget& budget) {
    return valuation.of(budget.costs, measure) <=
           budget.limit + budget_rounding * unit_of(budget.costs);
  });
}

}  // namespace

std::optional<FixedInput> best_fixed_input(const Case& subject, const Workers& workers) {
  const Problem& problem = subject.problem;
  const Symbols& symbols = problem.symbols;
  const std::vector<bool> offered = offered_inputs(subject.proposal.model);
  const std::vector<double> rates =
      workers.map("valuing fixed inputs", symbols.inputs.size(), [&](std::size_t input) {
        const Behaviour fixed{.controller = always(Input(input), problem.task, symbols)};
        const std::vector<Input>& sent = fixed.controller.inputs;
        if (std::ranges::count(sent, Input(input)) == 0 ||
            !std::ranges::all_of(sent, [&](Input each) { return offered[each]; })) {
          return -HUGE_VAL;
        }
        const Valuation valuation(fixed, subject.fitted);
        return keeps_budgets(valuation, subject.fitted.budgets,
                             spending_rate(subject.ensemble, problem))
                   ? valuation.reward(reward_rate(subject.ensemble, problem))
                   : -HUGE_VAL;
      });
  const Input best(std::ranges::max_element(rates) - rates.begin());
  if (rates[best] == -HUGE_VAL) return std::nullopt;
  return FixedInput{best, always(best, problem.task, symbols)};
}

}  // namespace xieta
