#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "domain/expand.hpp"
#include "learn/held_out.hpp"
#include "learn/window/choose.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_apparent_delay = 32;
constexpr std::size_t steps_to_test = 20'000;

/// Twice the log-likelihood that x(t - delay) adds to y(t - 1) in predicting y(t), in standard
/// deviations above what chance would add.
double dependence(const Traces& traces, std::size_t delay) {
  using Key = std::tuple<Output, Input, Output>;
  absl::flat_hash_map<Key, double> cells;
  for (const auto& [events, from_reset] : traces.runs) {
    for (std::size_t t = std::max<std::size_t>(delay, 1); t < events.size(); ++t) {
      ++cells[{traces.steps[events[t - 1]].output, traces.steps[events[t - delay]].input,
               traces.steps[events[t]].output}];
    }
  }
  absl::flat_hash_map<std::pair<Output, Input>, double> by_input;
  absl::flat_hash_map<std::pair<Output, Output>, double> by_output;
  std::vector<std::array<double, 3>> strata(
      traces.symbols.outputs.size());  // steps, inputs, outputs
  for (const auto& [key, count] : cells) {
    const auto [previous, input, output] = key;
    strata[previous][0] += count;
    strata[previous][1] +=
        std::exchange(by_input[{previous, input}], by_input[{previous, input}] + count) == 0;
    strata[previous][2] +=
        std::exchange(by_output[{previous, output}], by_output[{previous, output}] + count) == 0;
  }
  std::vector<double> terms;
  for (const auto& [key, count] : cells) {
    const auto [previous, input, output] = key;
    terms.push_back(2 * count *
                    std::log(count * strata[previous][0] / by_input[{previous, input}] /
                             by_output[{previous, output}]));
  }
  std::ranges::sort(terms);  // the map's order differs from run to run
  double degrees = 1e-9;
  for (const auto& [steps, inputs, outputs] : strata) {
    degrees += steps > 0 ? (inputs - 1) * (outputs - 1) : 0;
  }
  return (std::accumulate(terms.begin(), terms.end(), 0.0) - degrees) / std::sqrt(2 * degrees + 8);
}

}  // namespace

std::size_t apparent_delay(const Traces& traces) {
  constexpr double significant = 4, far_stronger = 100, fewest_states = 4;
  const Traces part = sample(traces, steps_to_test);
  std::vector<double> strengths;
  while (strengths.size() <= max_apparent_delay &&
         delay_fits(fewest_states * traces.steps.size(), traces.symbols.inputs.size(),
                    strengths.size())) {
    strengths.push_back(dependence(part, strengths.size()));
  }
  // One lag in a few thousand looks significant by chance, but never beside a far stronger one.
  const double least = std::max(significant, std::ranges::max(strengths) / far_stronger);
  const auto first =
      std::ranges::find_if(strengths, [&](double strength) { return strength > least; });
  return first == strengths.end() ? 0 : first - strengths.begin();
}

}  // namespace xieta
