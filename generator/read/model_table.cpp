#include "read/model_table.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "read/names.hpp"
#include "read/table.hpp"

namespace xieta {
namespace {

/// Thirds and sevenths written to five or six places still pass.
constexpr double sum_tolerance = 1e-4;

struct Row {
  State state;
  Input input;
  Branch branch;
  std::size_t line;
};

/// Collects the `start` column. A state's weight may stand on one of its rows or on all.
class StartWeights {
 public:
  void note(const Table& table, Column column, State state) {
    if (table.text(column).empty()) return;
    const double weight = table.number(column);
    if (weight < 0) table.fail("'start' is {}; a weight cannot be negative", weight);
    if (state >= weights_.size()) weights_.resize(state + 1);
    if (weights_[state] > 0 && weight > 0 && weights_[state] != weight) {
      table.fail("this state already starts with weight {}; give it one weight", weights_[state]);
    }
    weights_[state] = std::max(weights_[state], weight);
  }

  std::vector<Start> distribution(const Table& table) const {
    double total = 0;
    for (const double weight : weights_) total += weight;
    if (total == 0) throw BadInput("{}: no state has a 'start' weight; give one", table.name());
    std::vector<Start> start;
    for (State state : ids<State>(weights_.size())) {
      if (weights_[state] > 0) start.push_back({state, weights_[state] / total});
    }
    return start;
  }

 private:
  std::vector<double> weights_;
};

/// Appends the rows of one (state, input), scaled to sum to exactly 1.
void append_row(Model& model, std::span<const Row> rows, const Table& table) {
  double total = 0;
  for (const Row& row : rows) total += row.branch.probability;
  if (!rows.empty() && std::abs(total - 1) > sum_tolerance) {
    throw BadInput(
        "{}:{}: the probabilities of state '{}' and input '{}' sum to {:g}; make them sum to 1",
        table.name(), std::ranges::min(rows, {}, &Row::line).line, model.name(rows[0].state),
        model.symbols.inputs[rows[0].input], total);
  }
  for (const Row& row : rows) {
    model.branches.push_back(row.branch);
    model.branches.back().probability /= total;
  }
  model.end_row();
}

void append_rows(Model& model, std::vector<Row>& rows, const Table& table) {
  std::ranges::sort(rows, {}, [](const Row& row) {
    return std::tuple(row.state, row.input, row.branch.output, row.branch.next, row.line);
  });
  model.branches.reserve(rows.size());
  auto begin = rows.begin();
  for (State state : ids<State>(model.state_names.size())) {
    if (begin == rows.end() || begin->state != state) {
      const auto use =
          std::ranges::find(rows, state, [](const Row& row) { return row.branch.next; });
      throw BadInput("{}:{}: state '{}' has no rows of its own; add them, or mend its name",
                     table.name(), use->line, model.name(state));
    }
    for (Input input : model.symbols.inputs.all()) {
      const auto end = std::find_if(begin, rows.end(), [&](const Row& row) {
        return row.state != state || row.input != input;
      });
      append_row(model, {begin, end}, table);
      begin = end;
    }
  }
}

}  // namespace

Model read_model_table(const std::string& path) {
  Table table(path, {"state", "input", "output", "next", "probability"});
  const Column state = table.column("state"), input = table.column("input"),
               output = table.column("output"), next = table.column("next"),
               probability = table.column("probability");
  const std::optional<Column> reward = table.find("reward"), start = table.find("start");

  Names states("states", max_states), inputs("inputs", max_symbols),
      outputs("outputs", max_symbols);
  StartWeights weights;
  std::vector<Row> rows;
  while (table.next()) {
    const Row row{states.add<State>(table, state),
                  inputs.add<Input>(table, input),
                  {outputs.add<Output>(table, output), states.add<State>(table, next),
                   table.number(probability), reward ? table.number(*reward) : 0},
                  table.line()};
    if (row.branch.probability < 0) table.fail("a probability cannot be negative; mend it");
    if (start) weights.note(table, *start, row.state);
    rows.push_back(row);
  }

  Model model{.symbols = {Alphabet<Input>(inputs.all()), Alphabet<Output>(outputs.all())},
              .start = start ? weights.distribution(table) : std::vector<Start>{{State(0), 1}},
              .state_names = states.all()};
  append_rows(model, rows, table);
  return with_symbols(model, united(model.symbols, {}));
}

}  // namespace xieta
