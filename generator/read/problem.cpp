#include "read/problem.hpp"

#include <fnmatch.h>

#include <utility>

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

std::optional<StepSet> previous_steps(const StatedRule& rule, const Symbols& symbols) {
  return rule.previous.is_given() ? std::optional(matches(rule.previous, symbols)) : std::nullopt;
}

/// See Problem::ends.
std::optional<Task> ends_of(const Spec& spec, const Symbols& symbols) {
  if (spec.ends.empty()) return std::nullopt;
  Rules rules;
  for (const StatedRule& rule : spec.ends) {
    const StepSet steps = matches(rule.step, symbols);
    rules.rewards.push_back({steps, previous_steps(rule, symbols), 1});
  }
  return with_rules(Task(symbols, 0), symbols, rules, std::vector(symbols.inputs.size(), true));
}

Rules resolved(const Spec& spec, const Symbols& symbols) {
  Rules rules;
  for (const StatedRule& rule : spec.rewards) {
    const StepSet steps = matches(rule.step, symbols);
    if (rule.column.empty())
      rules.rewards.push_back({steps, previous_steps(rule, symbols), rule.reward});
  }
  for (const StatedRule& rule : spec.prohibitions) {
    const StepSet steps = matches(rule.step, symbols);
    rules.prohibitions.push_back(
        {rule.where, steps.inputs, previous_steps(rule, symbols), rule.hold});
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
  problem.duration = spec.log.duration.value_or("");
  problem.ends = ends_of(spec, symbols);
  problem.vouches_for_inputs = spec.vouches_for_inputs;
  return problem;
}

Log split_at_ends(Log log, const Spec& spec, const Symbols& symbols) {
  const std::optional<Task> ends = ends_of(spec, symbols);
  if (!ends) return log;
  const std::vector<Step> steps = with_symbols(log.traces.empty_slice(), symbols).steps;
  std::vector<Run> runs;
  for (auto [events, from_reset] : log.traces.runs) {
    Mode mode;
    for (std::size_t t = 0; t < events.size();) {
      const Task::Move& move = ends->move(mode, steps[events[t++]]);
      log.stated_ends.push_back(move.reward > 0);
      mode = move.reward > 0 ? Mode(0) : move.next;
      if (move.reward == 0 && t < events.size()) continue;
      runs.push_back({events.first(t), std::exchange(from_reset, true)});
      events = events.subspan(std::exchange(t, 0));
    }
  }
  log.traces.runs = std::move(runs);
  return log;
}

void require_measured(const Problem& problem, const Measurements& means) {
  const auto require = [&](const Charge& charge) {
    if (charge.column.empty() || means.contains(charge.column)) return;
    throw BadInput("{}: the model has no means of '{}'; learn it with this spec", charge.where,
                   shown(charge.column));
  };
  require({"[log] duration", {}, problem.duration});
  std::ranges::for_each(problem.measured_rewards, require);
  for (const BudgetRule& budget : problem.budgets) std::ranges::for_each(budget.charges, require);
}

}  // namespace xieta
