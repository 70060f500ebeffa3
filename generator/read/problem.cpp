#include "read/problem.hpp"

#include <fnmatch.h>

#include "domain/error.hpp"
#include "read/spelling.hpp"

namespace xieta {
namespace {

template <class Symbol>
std::vector<bool> matches(const Pattern& pattern, const Alphabet<Symbol>& alphabet,
                          std::string_view kind) {
  std::vector<bool> matched(alphabet.size(), pattern.names.empty());
  for (const std::string& name : pattern.names) {
    const std::optional<Symbol> exact = alphabet.find(name);
    bool any = false;
    for (Symbol symbol : alphabet.all()) {
      if (exact ? symbol == *exact
                : fnmatch(name.c_str(), alphabet[symbol].c_str(), FNM_NOESCAPE) == 0) {
        any = matched[symbol] = true;
      }
    }
    if (any) continue;
    throw BadInput("{}: no {} matches '{}'; the nearest is '{}'", pattern.where, kind, shown(name),
                   shown(nearest(name, alphabet.names())));
  }
  return matched;
}

StepSet matches(const StepPattern& pattern, const Symbols& symbols) {
  std::vector<bool> inputs = matches(pattern.input, symbols.inputs, "input");
  std::vector<bool> outputs = matches(pattern.output, symbols.outputs, "output");
  return {std::move(inputs), std::move(outputs)};
}

Rules resolved(const Spec& spec, const Symbols& symbols) {
  const auto after = [&](const StatedRule& rule) {
    return rule.previous.is_given() ? std::optional(matches(rule.previous, symbols)) : std::nullopt;
  };
  Rules rules;
  for (const StatedRule& rule : spec.rewards) {
    const StepSet steps = matches(rule.step, symbols);
    if (rule.column.empty()) rules.rewards.push_back({steps, after(rule), rule.reward});
  }
  for (const StatedRule& rule : spec.prohibitions) {
    const StepSet steps = matches(rule.step, symbols);
    rules.prohibitions.push_back({rule.where, steps.inputs, after(rule), rule.hold});
  }
  return rules;
}

Charge charge_of(const StatedRule& rule, const Symbols& symbols) {
  const StepSet steps = matches(rule.step, symbols);
  return {rule.where, steps, rule.column, rule.reward};
}

}  // namespace

Problem make_problem(const Spec& spec, const std::optional<RewardsTable>& table,
                     const Symbols& symbols, const std::vector<Step>& steps, double discount) {
  const Rules rules = resolved(spec, symbols);
  std::vector<bool> available(symbols.inputs.size());
  for (const Step step : steps) available[step.input] = true;
  const Task paying = table ? make_task(*table, symbols, steps, discount) : Task(symbols, discount);
  const Task task = with_rules(paying, symbols, rules, available);
  const Task pay =
      rules.prohibitions.empty() ? task : with_rules(paying, symbols, {rules.rewards}, available);
  Problem problem{symbols, task, pay, rules.prohibitions};
  for (const StatedRule& rule : spec.rewards) {
    if (!rule.column.empty()) problem.measured_rewards.push_back(charge_of(rule, symbols));
  }
  for (const auto& [where, at_most, costs] : spec.budgets) {
    BudgetRule& budget = problem.budgets.emplace_back(BudgetRule{where, at_most});
    for (const StatedRule& rule : costs) budget.charges.push_back(charge_of(rule, symbols));
  }
  return problem;
}

void require_measured(const Problem& problem, const Measurements& means) {
  const auto require = [&](const Charge& charge) {
    if (charge.column.empty() || means.contains(charge.column)) return;
    throw BadInput("{}: the model has no means of '{}'; learn it with this spec", charge.where,
                   shown(charge.column));
  };
  std::ranges::for_each(problem.measured_rewards, require);
  for (const BudgetRule& budget : problem.budgets) std::ranges::for_each(budget.charges, require);
}

}  // namespace xieta
