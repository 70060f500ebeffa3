#pragma once

#include <map>
#include <string>
#include <vector>

#include "domain/coding.hpp"
#include "domain/traces.hpp"

namespace xieta {

/// Numbers by the name of the log's column that they come from.
using Measurements = std::map<std::string, std::vector<double>>;

/// The largest size of a reward, a cost or a measured value. Its square, over any horizon, is
/// finite.
inline constexpr double max_amount = 1e100;

/// All that was read from some logs. What is given by step is in the order of Traces::place().
struct Log {
  struct Device {
    std::string name;
    std::size_t first_step;
  };

  Traces traces;
  Coding coding;
  Measurements measurements;       ///< By step; NaN for an empty cell.
  std::vector<std::string> notes;  ///< Lines that were passed over, and breaks in history.
  std::vector<bool> drawn;         ///< Empty, or by step: whether its input was a random draw.
  std::vector<bool> stated_ends;  ///< Empty, or by step: whether the spec says that it is the last.
  std::vector<Device> devices;    ///< None, or several. The steps of each stand together.

  /// The place in `devices` of the one that took a step. 0 if there are none.
  std::size_t device_at(std::size_t step) const {
    const auto next = std::ranges::upper_bound(devices, step, {}, &Device::first_step);
    return devices.empty() ? 0 : next - devices.begin() - 1;
  }
  std::size_t device_of(const Run& run) const {
    return device_at(traces.place(run.events.front()));
  }
};

}  // namespace xieta
