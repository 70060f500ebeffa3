#include <algorithm>
#include <cmath>

#include "learn/stages.hpp"

namespace xieta {
namespace {

/// Fewer values than this say nothing about a tail.
constexpr std::size_t fewest_values = 25;
/// A tail of index 1 has no mean at all, so a heavier one than this is taken to be this.
constexpr double least_tail_index = 1.05;

/// Of n distances from the median, the k = √n largest lie beyond some u. Hill's estimator gives the
/// index α of a Pareto tail there, which adds (k/n) u α/(α - 1) to the mean distance. This is that,
/// at the low end of α's 95% interval, less what the k did add. It is next to 0 for normal noise.
double missing_tail(std::vector<double> values) {
  if (values.size() < fewest_values) return 0;
  const auto middle = values.begin() + values.size() / 2;
  std::ranges::nth_element(values, middle);
  const double median = *middle;
  for (double& value : values) value = std::abs(value - median);
  const std::size_t k = std::sqrt(values.size());
  std::ranges::nth_element(values, values.begin() + k, std::greater());
  const double threshold = values[k];
  double logs = 0, seen = 0;
  for (const double value : std::span(values).first(threshold > 0 ? k : 0)) {
    logs += std::log(value / threshold);
    seen += value;
  }
  if (logs == 0) return 0;
  const double index = std::max(k / logs * (1 - 2 / std::sqrt(k)), least_tail_index);
  return std::max(k * threshold * index / (index - 1) - seen, 0.0) / values.size();
}

}  // namespace

Measurements tails_of(const Log& log) {
  const Traces& traces = log.traces;
  Measurements tails;
  for (const auto& [column, values] : log.measurements) {
    std::vector<std::vector<double>> by_event(traces.steps.size());
    for (std::size_t place = 0; place < values.size(); ++place) {
      if (!std::isnan(values[place]))
        by_event[traces.storage.get()[place]].push_back(values[place]);
    }
    std::vector<double>& by_input = tails[column];
    by_input.resize(traces.symbols.inputs.size());
    std::vector<double> tries = by_input;
    for (Event event : ids<Event>(by_event.size())) {
      const double count = by_event[event].size();
      tries[traces.steps[event].input] += count;
      by_input[traces.steps[event].input] += count * missing_tail(std::move(by_event[event]));
    }
    for (std::size_t input = 0; input < tries.size(); ++input)
      by_input[input] /= std::max(tries[input], 1.0);
  }
  return tails;
}

}  // namespace xieta
