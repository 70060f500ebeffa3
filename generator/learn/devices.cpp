#include <cmath>
#include <map>

#include "learn/stages.hpp"
#include "markov/expected_mean.hpp"
#include "support/moments.hpp"

namespace xieta {
namespace {

/// A fleet is placed from about this many of its steps, but from at least so many of each device's.
constexpr std::size_t steps_to_place = 1'000'000, fewest_of_each = 200;
/// A smaller share of a device's steps is only the filter's doubt.
constexpr double least_state_share = 0.01;

/// By device, its first steps.
std::vector<std::vector<Run>> openings_of(const Log& log) {
  std::vector<std::vector<Run>> openings(log.devices.size());
  std::vector<std::size_t> left(log.devices.size(),
                                std::max(steps_to_place / log.devices.size(), fewest_of_each));
  for (const Run& run : log.traces.runs) {
    const std::size_t device = log.device_of(run),
                      taken = std::min(left[device], run.events.size());
    if (taken > 0) openings[device].push_back({run.events.first(taken), run.from_reset});
    left[device] -= taken;
  }
  return openings;
}

/// James and Stein's shrinkage: each ratio moves towards 1 as far as noise explains their spread.
void shrink_ratios(std::vector<Device>& devices, const std::string& column,
                   const std::vector<double>& noise) {
  double spread = 0;
  for (std::size_t d = 0; d < devices.size(); ++d) {
    spread += (std::pow(devices[d].ratios[column] - 1, 2) - noise[d]) / devices.size();
  }
  for (std::size_t d = 0; d < devices.size(); ++d) {
    double& ratio = devices[d].ratios[column];
    ratio = spread > 0 ? std::lerp(1.0, ratio, spread / (spread + noise[d])) : 1;
  }
}

}  // namespace

void place_devices(Fitted& fitted, const Log& log) {
  if (log.devices.empty()) return;
  Traces opening = log.traces.empty_slice();
  for (std::vector<Run>& runs : openings_of(log)) {
    opening.runs = std::move(runs);
    std::map<State, double> visits;
    replay(fitted.model, fitted.delay, opening, [&](const Replayed& seen) {
      for (const auto& [state, probability] : seen.after) visits[state] += probability;
    });
    double most = 0;
    for (const auto& [state, weight] : visits) most = std::max(most, weight);
    Belief& states = fitted.device_states.emplace_back();
    for (const auto& [state, weight] : visits) {
      if (weight >= least_state_share * most) states.push_back({state, weight});
    }
    normalize(states);
  }
}

std::vector<Device> devices_of(const Log& log, const Fitted& best) {
  std::vector<Device> devices;
  if (log.devices.empty()) return devices;
  for (const Log::Device& device : log.devices) devices.push_back({device.name});
  for (const Run& run : log.traces.runs) devices[log.device_of(run)].steps += run.events.size();
  const auto openings = openings_of(log);
  Traces opening = log.traces.empty_slice();
  for (const auto& measured : log.measurements) {
    const std::string& column = measured.first;
    std::vector<double> noise(devices.size());
    for (std::size_t d = 0; d < devices.size(); ++d) {
      Moments expected, errors;
      opening.runs = openings[d];
      replay(best.model, best.delay, opening, [&](const Replayed& seen) {
        const double mean = expected_mean(best, column, log.traces, seen);
        const double error = measured.second[log.traces.place(seen.run.back())] - mean;
        if (std::isnan(error)) return;
        expected.add(mean);
        errors.add(error);
      });
      const bool has_ratio = expected.mean > 0;
      devices[d].ratios[column] = has_ratio ? 1 + errors.mean / expected.mean : 1;
      if (has_ratio) noise[d] = errors.variance() / errors.count / std::pow(expected.mean, 2);
    }
    shrink_ratios(devices, column, noise);
  }
  return devices;
}

}  // namespace xieta
