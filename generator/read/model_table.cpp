#include "read/tables.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "read/names.hpp"
#include "read/spelling.hpp"

namespace xieta {
namespace {

/// Thirds and sevenths written to five or six places still pass.
constexpr double sum_tolerance = 1e-4;

struct BranchRow {
  State state;
  Input input;
  Output output;
  State next;
  Interval probability;
  double reward = 0;
  std::size_t line = 0;

  auto step() const { return std::tuple(state, input, output, next); }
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

  std::vector<StateWeight> distribution(const Table& table) const {
    const long double total = std::accumulate(weights_.begin(), weights_.end(), 0.0L);
    if (total == 0) throw BadInput("{}: no state has a 'start' weight; give one", table.name());
    std::vector<StateWeight> start;
    for (State state : ids<State>(weights_.size())) {
      if (weights_[state] > 0) start.push_back({state, double(weights_[state] / total)});
    }
    return start;
  }

 private:
  std::vector<double> weights_;
};

/// A table's rows as they stand, with names numbered in order of appearance.
struct Contents {
  std::string file;
  bool has_intervals = false;
  std::vector<BranchRow> rows;
  std::vector<std::string> states;
  Symbols symbols{Alphabet<Input>({""}), Alphabet<Output>({""})};
  std::vector<StateWeight> start{{State(0), 1}};
};

Contents read_contents(Table& table, bool with_symbols) {
  Contents contents{table.name(), table.find("low") || table.find("high")};
  const bool intervals = contents.has_intervals;
  const Column state = table.column("state"), next = table.column("next"),
               low = table.column(intervals ? "low" : "probability"),
               high = intervals ? table.column("high") : low;
  const std::optional<Column> input = table.find("input"), output = table.find("output"),
                              reward = table.find("reward"), start = table.find("start");
  Names states("states", max_states), inputs("inputs", max_symbols),
      outputs("outputs", max_symbols);
  StartWeights weights;
  while (table.next()) {
    BranchRow row{.state = states.add<State>(table, state),
                  .input = with_symbols ? inputs.add<Input>(table, *input) : Input(),
                  .output = with_symbols ? outputs.add<Output>(table, *output) : Output(),
                  .next = states.add<State>(table, next),
                  .probability = {table.number(low)},
                  .reward = reward ? table.amount(*reward) : 0,
                  .line = table.line()};
    row.probability.high = intervals ? table.number(high) : row.probability.low;
    if (row.probability.low < 0) table.fail("a probability cannot be negative; mend it");
    if (row.probability.high > 1 + sum_tolerance) table.fail("a probability is over 1; mend it");
    if (row.probability.low > row.probability.high) table.fail("'low' is above 'high'; swap them");
    if (start) weights.note(table, *start, row.state);
    contents.rows.push_back(row);
  }
  contents.states = std::move(states).all();
  if (with_symbols) {
    contents.symbols = {Alphabet<Input>(inputs.all()), Alphabet<Output>(outputs.all())};
  }
  if (start) contents.start = weights.distribution(table);
  return contents;
}

template <class Symbol>
std::vector<Symbol> sort_names(Alphabet<Symbol>& alphabet) {
  const auto sorted = Alphabet<Symbol>::sorted(alphabet.names());
  std::vector<Symbol> numbers;
  for (const std::string& name : alphabet.names()) numbers.push_back(sorted.find(name).value());
  alphabet = sorted;
  return numbers;
}

/// Gives everything its final number, and puts the rows in the model's order.
void renumber(Contents& contents) {
  const State unseen(max_states);
  std::vector<State> states(contents.states.size(), unseen);
  std::vector<std::string> names;
  for (const BranchRow& row : contents.rows) {
    if (states[row.state] != unseen) continue;
    states[row.state] = State(names.size());
    names.push_back(std::move(contents.states[row.state]));
  }
  const std::vector<Input> inputs = sort_names(contents.symbols.inputs);
  const std::vector<Output> outputs = sort_names(contents.symbols.outputs);
  for (BranchRow& row : contents.rows) {
    if (states[row.next] == unseen) {
      throw BadInput("{}:{}: state '{}' has no rows of its own; add them, or mend its name",
                     contents.file, row.line, shown(contents.states[row.next]));
    }
    std::tie(row.state, row.input, row.output, row.next) =
        std::tuple(states[row.state], inputs[row.input], outputs[row.output], states[row.next]);
  }
  for (StateWeight& start : contents.start) start.state = states[start.state];
  std::ranges::sort(contents.start, {}, &StateWeight::state);
  contents.states = std::move(names);
  std::ranges::sort(contents.rows, {}, [](const BranchRow& row) { return row.step(); });
}

/// Appends the rows of one (state, input), scaled so that they allow a sum of exactly 1.
void append_row(Model& model, std::span<const BranchRow> rows, const Contents& contents) {
  if (const auto twice = std::ranges::adjacent_find(rows, {}, &BranchRow::step);
      twice != rows.end()) {
    const auto [first, second] = std::minmax(twice[0].line, twice[1].line);
    throw BadInput("{}:{}: line {} has the same transition; keep one", contents.file, second,
                   first);
  }
  Interval sum;
  for (const BranchRow& row : rows) {
    sum = {sum.low + row.probability.low, sum.high + row.probability.high};
  }
  const double total = std::clamp(1.0, sum.low, sum.high);
  if (!rows.empty() && std::abs(total - 1) > sum_tolerance) {
    const std::string& input = model.symbols.inputs[rows[0].input];
    const bool precise = !contents.has_intervals;
    throw BadInput("{}:{}: the {} of state '{}'{} sum to {:g}; make them sum to {}1", contents.file,
                   std::ranges::min(rows, {}, &BranchRow::line).line,
                   precise     ? "probabilities"
                   : total > 1 ? "lower bounds"
                               : "upper bounds",
                   shown(model.name(rows[0].state)),
                   input.empty() ? "" : " and input '" + shown(input) + "'", total,
                   precise     ? ""
                   : total > 1 ? "at most "
                               : "at least ");
  }
  const double between = sum.high > sum.low ? (total - sum.low) / (sum.high - sum.low) : 0;
  for (const BranchRow& row : rows) {
    const Interval range{row.probability.low / total, row.probability.high / total};
    model.branches.push_back(
        {row.output, row.next, std::lerp(range.low, range.high, between), row.reward});
    if (contents.has_intervals) model.bounds.push_back(range);
  }
  model.end_row();
}

Model as_model(Contents contents) {
  const std::size_t states = contents.states.size(), inputs = contents.symbols.inputs.size();
  if (states * inputs > max_state_symbols) {
    throw BadInput(
        "{}: {} states times {} inputs are too many; let states share their inputs' names",
        contents.file, states, inputs);
  }
  renumber(contents);
  Model model{.symbols = std::move(contents.symbols),
              .start = std::move(contents.start),
              .state_names = std::move(contents.states)};
  model.branches.reserve(contents.rows.size());
  model.bounds.reserve(contents.has_intervals ? contents.rows.size() : 0);
  model.row_starts.reserve(states * inputs + 1);
  auto begin = contents.rows.begin();
  for (State state : ids<State>(states)) {
    for (Input input : ids<Input>(inputs)) {
      const auto end = std::find_if(begin, contents.rows.end(), [&](const BranchRow& row) {
        return row.state != state || row.input != input;
      });
      append_row(model, {begin, end}, contents);
      begin = end;
    }
  }
  return model;
}

}  // namespace

Model read_model_table(TextFile file) {
  Table table(std::move(file), {"state", "input", "output", "next"}, Table::Origin::saved);
  return as_model(read_contents(table, true));
}

Model read_chain_table(const std::string& path) {
  Table table(path, {"state", "next"});
  return as_model(read_contents(table, false));
}

}  // namespace xieta
