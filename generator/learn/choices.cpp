#include "learn/choices.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "learn/held_out.hpp"
#include "learn/stages.hpp"
#include "markov/expected_mean.hpp"
#include "support/matrix.hpp"
#include "support/moments.hpp"
#include "support/quantiles.hpp"

namespace xieta {
namespace {

constexpr std::size_t fewest_draws = 20;
/// The chance of setting chosen steps apart for nothing, which only costs evidence.
constexpr double false_disagreement = 0.01;
/// An output that was due fewer times than this in either group is too rare for a z-test.
constexpr double fewest_due = 5;

/// How far back a rule is looked for.
constexpr std::size_t longest_history = 32;
/// How much better than even odds any other odds may predict the inputs: in nats, and in nats a
/// step. The second is the divergence of a 55:45 coin from a fair one.
constexpr double chance_slack = 10, slack_a_step = 0.005;

/// One input's residuals of one kind: chosen, then drawn.
using ByDraw = std::array<Moments, 2>;

/// Student's two-sample statistic. 0 if it cannot be formed.
double disagreement(const ByDraw& groups, bool is_indicator) {
  const auto& [chosen, drawn] = groups;
  const double fewer = std::min(chosen.count, drawn.count);
  const double variance = (chosen.scatter + drawn.scatter) / (chosen.count + drawn.count);
  if (fewer < fewest_draws || variance == 0 || (is_indicator && variance * fewer < fewest_due))
    return 0;
  return std::abs(chosen.mean - drawn.mean) /
         std::sqrt(variance / chosen.count + variance / drawn.count);
}

/// The shortest description of some inputs by a context tree, in nats.
struct CodeLengths {
  double even;  ///< Each leaf names some inputs, which are equally likely.
  double free;  ///< A leaf may also give them odds.
};

/// A run up to and including a step.
using Prefix = std::span<const Event>;

CodeLengths describe_inputs(std::span<Prefix> prefixes, std::size_t depth, const Traces& log) {
  std::map<Input, double> counts;
  for (const Prefix prefix : prefixes) ++counts[log.steps[prefix.back()].input];
  const double steps = prefixes.size(), kinds = counts.size(), inputs = log.symbols.inputs.size();
  const double naming = std::min(kinds * std::log(inputs), inputs * std::numbers::ln2) + 1;
  double with_odds = (kinds - 1) / 2 * std::log(steps);
  for (const auto& [input, count] : counts) with_odds -= count * std::log(count / steps);
  const double even = steps * std::log(kinds);
  const CodeLengths leaf{naming + even, naming + std::min(even, with_odds)};
  if (even <= naming || depth == longest_history) return leaf;

  const auto context = [&](Prefix prefix) -> std::size_t {
    return depth + 1 < prefix.size() ? prefix[prefix.size() - depth - 2] : max_events;
  };
  std::ranges::sort(prefixes, {}, context);
  CodeLengths split{1, 1};
  for (auto begin = prefixes.begin(), end = begin; begin != prefixes.end(); begin = end) {
    end = std::ranges::upper_bound(begin, prefixes.end(), context(*begin), {}, context);
    const CodeLengths part = describe_inputs({begin, end}, depth + 1, log);
    split = {split.even + part.even, split.free + part.free};
  }
  return {std::min(leaf.even, split.even), std::min(leaf.free, split.free)};
}

}  // namespace

std::vector<bool> often_drawn(const Log& log) {
  std::vector<std::size_t> draws(log.traces.symbols.inputs.size());
  for (std::size_t place = 0; place < log.drawn.size(); ++place) {
    if (log.drawn[place]) ++draws[log.traces.steps[log.traces.storage.get()[place]].input];
  }
  std::vector<bool> often(draws.size());
  for (std::size_t input = 0; input < draws.size(); ++input)
    often[input] = draws[input] >= fewest_draws;
  return often;
}

bool mixes_draws_and_choices(const Log& log) {
  return std::ranges::count(log.drawn, false) > 0 && std::ranges::count(often_drawn(log), true) > 0;
}

bool draws_disagree(const Log& log, const Fitted& fitted) {
  if (!mixes_draws_and_choices(log)) return false;
  const Traces part = sample(log.traces, steps_to_race);
  const std::size_t outputs = part.symbols.outputs.size();
  // By input: its outputs, and then the measured columns.
  Matrix<ByDraw> residuals(fitted.model.symbols.inputs.size(), outputs + log.measurements.size());
  std::vector<double> errors;
  replay(fitted.model, fitted.delay, part, [&](const Replayed& seen) {
    if (seen.run.size() <= fitted.delay) return;
    const std::size_t place = part.place(seen.run.back());
    errors.assign(outputs, 0);
    errors[seen.step.output] = 1;
    for (const auto& [state, probability] : seen.before) {
      for (const Branch& branch : fitted.model.row(state, seen.step.input)) {
        errors[branch.output] -= probability * branch.probability;
      }
    }
    for (const auto& [column, values] : log.measurements) {
      errors.push_back(values[place] - expected_mean(fitted, column, part, seen));
    }
    const std::size_t group = log.drawn[place - fitted.delay] ? 1 : 0;
    for (std::size_t i = 0; i < errors.size(); ++i) {
      if (!std::isnan(errors[i])) residuals[seen.step.input][i][group].add(errors[i]);
    }
  });

  double tests = 0, largest = 0;
  for (std::size_t i = 0; i < residuals.cells().size(); ++i) {
    const double z = disagreement(residuals.cells()[i], i % residuals.columns() < outputs);
    tests += z > 0 ? 1 : 0;
    largest = std::max(largest, z);
  }
  return tests > 0 && largest > normal_quantile(false_disagreement / 2 / tests);
}

bool inputs_are_explained(const Log& log) {
  if (std::ranges::count(often_drawn(log), true) > 1) return true;
  const Traces part = sample(log.traces, steps_to_race);
  std::vector<Prefix> prefixes;
  for (const Run& run : part.runs) {
    for (std::size_t t = 1; t <= run.events.size(); ++t) prefixes.push_back(run.events.first(t));
  }
  const auto [even, free] = describe_inputs(prefixes, 0, part);
  return even - free <= chance_slack + slack_a_step * prefixes.size();
}

}  // namespace xieta
