#include "read/goal.hpp"

#include <fnmatch.h>

#include "domain/error.hpp"
#include "read/names.hpp"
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

template <class Symbol>
void require_known(Symbol symbol, const Alphabet<Symbol>& named, const Alphabet<Symbol>& fixed,
                   const RewardsTable& table, std::size_t line) {
  if (fixed.find(named[symbol])) return;
  throw BadInput("{}:{}: the spec's columns make no symbol '{}'; the nearest is '{}'", table.name,
                 line, shown(named[symbol]), shown(nearest(named[symbol], fixed.names())));
}

template <class Symbol>
Alphabet<Symbol> declared(const Alphabet<Symbol>& alphabet, const std::vector<FieldFormat>& formats,
                          std::vector<Field>& saved, const std::string& file) {
  std::vector<Field> fields;
  double combinations = 1;
  for (const FieldFormat& format : formats) {
    const std::optional<Field> field = format.declared();
    if (!field) continue;
    const auto old = std::ranges::find(saved, field->column, &Field::column);
    if (old != saved.end() && old->bins != field->bins) {
      throw BadInput("{}: it was learned with other bins for '{}'; learn it again with this spec",
                     file, shown(field->column));
    }
    combinations *= fields.emplace_back(*field).values.size();
  }
  if (!saved.empty() || fields.size() < formats.size()) return alphabet;
  if (combinations > max_symbols || repeated(symbol_names(fields))) {
    throw BadInput("the spec's columns must make distinct symbols, and at most {}", max_symbols);
  }
  Alphabet<Symbol> result(symbol_names(fields));
  for (const std::string& name : alphabet.names()) {
    if (result.find(name)) continue;
    throw BadInput("{}: the spec does not declare '{}'; the nearest is '{}'", file, shown(name),
                   shown(nearest(name, result.names())));
  }
  saved = std::move(fields);
  return result;
}

/// Calls visit(branch's number, amount) wherever a rule that does not look back applies.
template <class Visit>
void for_each_amount(const StatedRule& rule, const Model& model, const Measurements& means,
                     Visit visit) {
  const auto found = means.find(rule.column);
  if (!rule.column.empty() && found == means.end()) {
    throw BadInput("{}: the model has no means of '{}'; learn it with this spec", rule.where,
                   shown(rule.column));
  }
  const StepSet steps = matches(rule.step, model.symbols);
  for (std::size_t row = 0; row + 1 < model.row_starts.size(); ++row) {
    const Input input(row % model.symbols.inputs.size());
    for (std::size_t b = model.row_starts[row]; b < model.row_starts[row + 1]; ++b) {
      if (!steps.contains({input, model.branches[b].output})) continue;
      visit(b, rule.reward * (rule.column.empty() ? 1 : found->second[b]));
    }
  }
}

}  // namespace

Symbols declared_symbols(const Symbols& symbols, const LogFormat& format, Coding& coding,
                         const std::string& file) {
  Alphabet<Input> inputs = declared(symbols.inputs, format.input, coding.input, file);
  Alphabet<Output> outputs = declared(symbols.outputs, format.output, coding.output, file);
  return {std::move(inputs), std::move(outputs)};
}

Symbols widened(const Symbols& symbols, const Coding& coding,
                const std::optional<RewardsTable>& table) {
  if (!table) return symbols;
  Symbols wide = united(symbols, table->symbols);
  if (!coding.input.empty()) wide.inputs = symbols.inputs;
  if (!coding.output.empty()) wide.outputs = symbols.outputs;
  for (const RewardsTable::Row& row : table->rows) {
    for (const Input x : {row.step.input, row.previous_input.value_or(row.step.input)}) {
      require_known(x, table->symbols.inputs, wide.inputs, *table, row.line);
    }
    for (const Output y : {row.step.output, row.previous_output.value_or(row.step.output)}) {
      require_known(y, table->symbols.outputs, wide.outputs, *table, row.line);
    }
  }
  return wide;
}

Goal make_goal(const Spec& spec, const std::optional<RewardsTable>& table, const Symbols& symbols,
               const std::vector<Step>& steps, double discount) {
  Rules rules = resolved(spec, symbols);
  std::vector<bool> available(symbols.inputs.size());
  for (const Step step : steps) available[step.input] = true;
  const Task paying = table ? make_task(*table, symbols, steps, discount) : Task(symbols, discount);
  Task task = with_rules(paying, symbols, rules, available);
  return {std::move(task), std::move(rules.prohibitions)};
}

void add_measured_rewards(Model& model, const Measurements& means, const Spec& spec) {
  for (const StatedRule& rule : spec.rewards) {
    if (rule.column.empty()) continue;
    for_each_amount(rule, model, means,
                    [&](std::size_t b, double amount) { model.branches[b].reward += amount; });
  }
}

std::vector<Budget> make_budgets(const Spec& spec, const Model& model, const Measurements& means) {
  std::vector<Budget> budgets;
  for (const StatedBudget& stated : spec.budgets) {
    std::vector<double> costs(model.branches.size());
    for (const StatedRule& rule : stated.costs) {
      for_each_amount(rule, model, means,
                      [&](std::size_t b, double amount) { costs[b] += amount; });
    }
    budgets.push_back({stated.where, stated.at_most, std::move(costs)});
  }
  return budgets;
}

}  // namespace xieta
