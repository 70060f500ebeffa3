#include "assess/drift/drift.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <absl/container/flat_hash_map.h>

namespace xieta {

double covariate_shift(const Model& model, const Traces& log) {
  // How many steps of history are taken to matter, and the most that is granted. Set on
  // benchmarks/learning/check_rates.py.
  constexpr double history = 6, most = 10;
  std::vector<double> tried(model.symbols.inputs.size(), 1);
  for (const auto& [state, input, row] : model.all_rows()) tried[input] += evidence_of(row);
  const double all = std::reduce(tried.begin(), tried.end());

  // Each input is compared with the one that followed the same two steps the time before.
  absl::flat_hash_map<std::pair<Event, Event>, Input> followed;
  double pairs = 1, agreement = 1;
  for (const auto& [events, from_reset] : log.runs) {
    for (std::size_t t = 2; t < events.size(); ++t) {
      const Input input = log.steps[events[t]].input;
      const auto [before, first] = followed.try_emplace({events[t - 2], events[t - 1]}, input);
      if (first) continue;
      ++pairs;
      if (std::exchange(before->second, input) == input) agreement += all / tried[input];
    }
  }
  return std::clamp(std::pow(agreement / pairs, history), 1.0, most);
}

}  // namespace xieta
