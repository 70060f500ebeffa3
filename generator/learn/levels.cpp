#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "learn/held_out.hpp"
#include "learn/refinement.hpp"
#include "learn/stages.hpp"
#include "support/moments.hpp"
#include "support/numbering.hpp"

// Each kind of step gets a decision tree of depth two on its measured values.
namespace xieta {
namespace {

/// With more kinds of step than this, finer ones would have too little evidence each.
constexpr std::size_t most_steps_to_split = 1'000;
/// A level needs this many steps, and a split must explain this share of its column's variance.
constexpr std::size_t fewest_in_level = 10;
constexpr double least_variance_share = 0.0025;
/// How many earlier steps a level is compared with.
constexpr std::size_t lags = 4;

/// One step of the log.
struct Occurrence {
  std::span<const Event> run;
  std::size_t time;
};
using Occurrences = std::vector<Occurrence>;

struct Column {
  const std::vector<double>& values;
  double variance = 0;
  std::vector<Moments> by_event;
};

struct Cut {
  const Column* column = nullptr;
  double threshold = 0;

  bool is_above(std::size_t place) const { return column && column->values[place] > threshold; }
};

/// Otsu's threshold, which leaves the least variance on its two sides.
std::optional<double> best_threshold(std::vector<double> values, double least_explained) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
  const double count = values.size(), total = std::reduce(values.begin(), values.end());
  std::optional<double> best;
  double below = 0, most = least_explained;
  for (std::size_t i = 1; i + fewest_in_level <= values.size(); ++i) {
    below += values[i - 1];
    const double share = i / count, gap = (total - below) / (count - i) - below / i;
    const double explained = share * (1 - share) * gap * gap;
    if (i < fewest_in_level || values[i - 1] == values[i] || explained <= most) continue;
    most = explained;
    best = std::midpoint(values[i - 1], values[i]);
  }
  return best;
}

/// How often each side of a cut came with each value of some context.
class Contingency {
 public:
  void add(std::size_t context, bool above) { ++cells_[context][above ? 1 : 0]; }

  /// In nats: the log-likelihood that the context adds, less BIC's price for it.
  double evidence() const {
    const auto fit = [](double a, double b) {
      return (a > 0 ? a * std::log(a / (a + b)) : 0) + (b > 0 ? b * std::log(b / (a + b)) : 0);
    };
    double below = 0, above = 0, total = 0;
    for (const auto& [context, counts] : cells_) {
      total += fit(counts[0], counts[1]);
      below += counts[0];
      above += counts[1];
    }
    // One more parameter pays for having tried many contexts.
    return total - fit(below, above) - (cells_.size() + 1.0) / 2 * std::log(below + above + 1);
  }

 private:
  std::map<std::size_t, std::array<double, 2>> cells_;
};

/// The most that one feature of the neighbouring steps says about the side of the cut.
double evidence_for(const Cut& cut, const Occurrences& occurrences, const Traces& log) {
  std::array<Contingency, lags> inputs, outputs;
  Contingency next_output, last_value, last_side;
  bool was_above = false;
  for (const auto& [run, time] : occurrences) {
    const std::size_t place = log.place(run[time]);
    const bool above = cut.is_above(place);
    for (std::size_t lag = 1; lag <= lags; ++lag) {
      inputs[lag - 1].add(lag > time ? SIZE_MAX : log.steps[run[time - lag]].input, above);
      outputs[lag - 1].add(lag > time ? SIZE_MAX : log.steps[run[time - lag]].output, above);
    }
    if (time + 1 < run.size()) next_output.add(log.steps[run[time + 1]].output, above);
    if (time > 0) {
      const bool was_high =
          cut.column->values[place - 1] > cut.column->by_event[run[time - 1]].mean;
      last_value.add(was_high ? 1 : 0, above);
    }
    last_side.add(std::exchange(was_above, above) ? 1 : 0, above);
  }
  double most = std::max({next_output.evidence(), last_value.evidence(), last_side.evidence()});
  for (std::size_t i = 0; i < lags; ++i) {
    most = std::max({most, inputs[i].evidence(), outputs[i].evidence()});
  }
  return most;
}

/// One without a column, if none has evidence for it.
Cut best_cut(const Occurrences& occurrences, const std::vector<Column>& columns,
             const Traces& log) {
  Cut best;
  double most = 0;
  for (const Column& column : columns) {
    std::vector<double> values;
    for (const auto& [run, time] : occurrences)
      values.push_back(column.values[log.place(run[time])]);
    const auto threshold =
        best_threshold(std::move(values), least_variance_share * column.variance);
    if (!threshold) continue;
    const Cut cut{&column, *threshold};
    if (const double evidence = evidence_for(cut, occurrences, log); evidence > most) {
      std::tie(best, most) = std::pair(cut, evidence);
    }
  }
  return best;
}

struct Tree {
  Cut root;
  std::array<Cut, 2> sides;

  std::size_t level(std::size_t place) const {
    const std::size_t side = root.is_above(place) ? 1 : 0;
    return 2 * side + (sides[side].is_above(place) ? 1 : 0);
  }
};

Tree grow_tree(const Occurrences& occurrences, const std::vector<Column>& columns,
               const Traces& log) {
  Tree tree{best_cut(occurrences, columns, log)};
  if (!tree.root.column) return tree;
  std::array<Occurrences, 2> sides;
  for (const Occurrence& each : occurrences) {
    sides[tree.root.is_above(log.place(each.run[each.time])) ? 1 : 0].push_back(each);
  }
  tree.sides = {best_cut(sides[0], columns, log), best_cut(sides[1], columns, log)};
  return tree;
}

Column describe_column(const std::vector<double>& values, const Traces& log) {
  Column column{values, 0, std::vector<Moments>(log.steps.size())};
  Moments all;
  for (const Run& run : log.runs) {
    for (const Event& event : run.events) {
      const double value = values[log.place(event)];
      if (std::isnan(value)) continue;
      all.add(value);
      column.by_event[event].add(value);
    }
  }
  column.variance = all.variance();
  return column;
}

}  // namespace

void split_by_levels(Refinement& fine) {
  const Traces& whole = fine.log.traces;
  if (fine.log.measurements.empty() || whole.steps.size() > most_steps_to_split) return;
  const Traces part = sample(whole, steps_to_race);
  std::vector<Column> columns;
  for (const auto& [name, values] : fine.log.measurements)
    columns.push_back(describe_column(values, part));
  std::vector<Occurrences> by_event(whole.steps.size());
  for (const Run& run : part.runs) {
    for (std::size_t t = 0; t < run.events.size(); ++t)
      by_event[run.events[t]].push_back({run.events, t});
  }
  std::vector<Tree> trees;
  trees.reserve(by_event.size());
  for (const Occurrences& occurrences : by_event)
    trees.push_back(grow_tree(occurrences, columns, part));
  if (std::ranges::none_of(trees, [](const Tree& tree) { return tree.root.column; })) return;

  Numbering<std::pair<Output, std::size_t>, Output> outputs;
  fine.traces = relabelled(whole, {}, [&](std::size_t place, Step step) {
    return Step{step.input, outputs({step.output, trees[whole.storage.get()[place]].level(place)})};
  });
  std::vector<std::string> names;
  fine.plain_outputs.clear();
  for (const auto& [output, level] : outputs.keys()) {
    names.push_back(fmt::format("{} (level {})", whole.symbols.outputs[output], level));
    fine.plain_outputs.push_back(output);
  }
  fine.traces.symbols = {whole.symbols.inputs, Alphabet<Output>(names)};
}

}  // namespace xieta
