#include "read/rewards_table.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "read/names.hpp"
#include "read/spelling.hpp"

namespace xieta {
namespace {

using Row = RewardsTable::Row;

/// As much of the previous step as any row asks about.
using Memory = std::pair<std::optional<Input>, std::optional<Output>>;

template <class Symbol>
std::optional<Symbol> optional_symbol(const Table& table, std::optional<Column> column,
                                      Names& names) {
  if (!column || table.text(*column).empty()) return std::nullopt;
  return names.add<Symbol>(table, *column);
}

/// Finds the row that pays for a step.
class Lookup {
 public:
  Lookup(const RewardsTable& table, const Symbols& symbols) : table_(table), symbols_(symbols) {
    const auto input = [&](Input x) { return *symbols.inputs.find(table.symbols.inputs[x]); };
    const auto output = [&](Output y) { return *symbols.outputs.find(table.symbols.outputs[y]); };
    for (const Row& row : table.rows) {
      Memory memory;
      if (row.previous_input) asked_inputs_.insert(*(memory.first = input(*row.previous_input)));
      if (row.previous_output) {
        asked_outputs_.insert(*(memory.second = output(*row.previous_output)));
      }
      const Step step{input(row.step.input), output(row.step.output)};
      const auto [place, added] = rows_.emplace(std::tuple(step.input, step.output, memory), &row);
      if (!added) clash(*place->second, row, step);
    }
  }

  Memory memory_after(Step step) const {
    return {asked_inputs_.contains(step.input) ? std::optional(step.input) : std::nullopt,
            asked_outputs_.contains(step.output) ? std::optional(step.output) : std::nullopt};
  }

  const Row* find(const Memory& memory, Step step) const {
    if (const Row* exact = row(memory, step)) return exact;
    const Row* by_input = memory.first ? row({memory.first, {}}, step) : nullptr;
    const Row* by_output = memory.second ? row({{}, memory.second}, step) : nullptr;
    if (by_input && by_output) clash(*by_input, *by_output, step);
    return by_input ? by_input : by_output ? by_output : row({}, step);
  }

 private:
  const Row* row(const Memory& memory, Step step) const {
    const auto found = rows_.find({step.input, step.output, memory});
    return found == rows_.end() ? nullptr : found->second;
  }

  [[noreturn]] void clash(const Row& a, const Row& b, Step step) const {
    throw BadInput("{}:{}: input '{}' with output '{}' already has a reward on line {}; keep one",
                   table_.name, std::max(a.line, b.line), shown(symbols_.inputs[step.input]),
                   shown(symbols_.outputs[step.output]), std::min(a.line, b.line));
  }

  const RewardsTable& table_;
  const Symbols& symbols_;
  std::map<std::tuple<Input, Output, Memory>, const Row*> rows_;
  std::set<Input> asked_inputs_;
  std::set<Output> asked_outputs_;
};

void require_rewards(const Lookup& lookup, const RewardsTable& table, const Symbols& symbols,
                     const std::vector<Step>& steps) {
  // A row with empty previous_ cells covers the first step, and with it every other.
  for (const Step step : steps) {
    if (lookup.find({}, step)) continue;
    const bool looks_back = std::ranges::any_of(
        table.rows, [](const Row& row) { return row.previous_input || row.previous_output; });
    throw BadInput(
        "{}:{}: the table ends with no reward for input '{}' with output '{}'; add a row for it{}",
        table.name, table.rows.back().line, shown(symbols.inputs[step.input]),
        shown(symbols.outputs[step.output]),
        looks_back ? ", with empty previous_ cells for the first step" : "");
  }
}

}  // namespace

RewardsTable read_rewards(const std::string& path) {
  Table table(path, {"input", "output", "reward"});
  const Column input = table.column("input"), output = table.column("output"),
               reward = table.column("reward");
  const auto previous_input = table.find("previous_input");
  const auto previous_output = table.find("previous_output");
  Names inputs("inputs", max_symbols), outputs("outputs", max_symbols);
  std::vector<Row> rows;
  while (table.next()) {
    rows.push_back({{inputs.add<Input>(table, input), outputs.add<Output>(table, output)},
                    optional_symbol<Input>(table, previous_input, inputs),
                    optional_symbol<Output>(table, previous_output, outputs),
                    table.amount(reward),
                    table.line()});
  }
  return {table.name(),
          {Alphabet<Input>(inputs.all()), Alphabet<Output>(outputs.all())},
          std::move(rows)};
}

Task make_task(const RewardsTable& table, const Symbols& symbols, const std::vector<Step>& steps,
               double discount) {
  const Lookup lookup(table, symbols);
  require_rewards(lookup, table, symbols, steps);

  std::map<Memory, Mode> modes{{Memory(), Mode(0)}};
  for (Input x : symbols.inputs.all()) {
    for (Output y : symbols.outputs.all()) {
      modes.try_emplace(lookup.memory_after({x, y}), Mode(modes.size()));
    }
    Task::check_size(symbols, modes.size());
  }
  // A huge penalty on one input says nothing about the steps of others that the table leaves out.
  std::vector<Interval> ranges(symbols.inputs.size(), Interval::empty());
  for (const Row& row : table.rows) {
    ranges[symbols.inputs.find(table.symbols.inputs[row.step.input]).value()].include(row.reward);
  }
  const double lowest = usual_range(ranges).low;
  Task task(symbols, discount, modes.size());
  for (const auto& [memory, mode] : modes) {
    for (Input x : symbols.inputs.all()) {
      for (Output y : symbols.outputs.all()) {
        const Row* row = lookup.find(memory, {x, y});
        task.move(mode, {x, y}) = {row ? row->reward : std::min(lowest, ranges[x].low),
                                   modes.at(lookup.memory_after({x, y}))};
      }
    }
  }
  return task;
}

std::vector<Step> shown_steps(const Model& model) {
  const bool learned = is_learned(model);
  const std::size_t outputs = model.symbols.outputs.size();
  std::vector<bool> seen(model.symbols.inputs.size() * outputs);
  std::vector<Step> steps;
  for (const auto& [state, input, row] : model.all_rows()) {
    for (const Branch& branch : row) {
      const bool occurs = learned ? branch.evidence > 0 : branch.probability > 0;
      if (!occurs || seen[input * outputs + branch.output]) continue;
      seen[input * outputs + branch.output] = true;
      steps.push_back({input, branch.output});
    }
  }
  return steps;
}

RewardedModel with_rewards(const Model& model, const std::optional<RewardsTable>& table,
                           double discount) {
  if (!table) return {model, Task(model.symbols, discount)};
  Model widened = with_symbols(model, united(model.symbols, table->symbols));
  Task task = make_task(*table, widened.symbols, shown_steps(widened), discount);
  return {std::move(widened), std::move(task)};
}

}  // namespace xieta
