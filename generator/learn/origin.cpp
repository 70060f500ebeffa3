#include "learn/stages.hpp"

#include <numeric>

#include "support/matrix.hpp"

namespace xieta {
namespace {

/// Random inputs miss a pair that was due this often once in 500 million times.
constexpr double suspicious = 20;

void note_avoided(const Traces& traces, Origin& origin) {
  const std::size_t inputs = traces.symbols.inputs.size();
  Matrix<std::size_t> followers(traces.steps.size(), inputs);
  for (const auto& [events, from_reset] : traces.runs) {
    for (std::size_t t = 1; t < events.size(); ++t) {
      ++followers[events[t - 1]][traces.steps[events[t]].input];
    }
  }
  std::vector<double> shares(inputs);
  const double length = traces.length();
  for (Event event : ids<Event>(followers.rows())) {
    for (Input input : ids<Input>(inputs)) shares[input] += followers[event][input] / length;
  }
  for (Event event : ids<Event>(followers.rows())) {
    const std::size_t seen = std::reduce(followers[event].begin(), followers[event].end());
    for (Input input : ids<Input>(inputs)) {
      if (followers[event][input] == 0 && seen * shares[input] >= suspicious) {
        origin.steps[event].avoided.push_back(input);
      }
    }
  }
}

}  // namespace

Origin origin_of(const Traces& traces, bool find_avoided) {
  Origin origin{.runs = traces.runs.size()};
  for (const Step step : traces.steps) origin.steps.push_back({step});
  for (const auto& [events, from_reset] : traces.runs) {
    origin.episodes += from_reset ? 1 : 0;
    for (const Event event : events) ++origin.steps[event].count;
  }
  if (find_avoided) note_avoided(traces, origin);
  return origin;
}

}  // namespace xieta
