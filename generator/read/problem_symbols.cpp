// Reconciles the alphabets of a model, a spec and a rewards table.
#include "domain/error.hpp"
#include "read/limits.hpp"
#include "read/problem.hpp"
#include "read/spelling.hpp"

namespace xieta {
namespace {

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
    const auto old = std::ranges::find(saved, column_name(field->column),
                                       [](const Field& each) { return column_name(each.column); });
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

}  // namespace xieta
