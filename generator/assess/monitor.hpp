#pragma once

#include <cstdint>
#include <vector>

#include "plan/plan.hpp"

namespace xieta {

/// A CUSUM for each output, which tests whether its odds have doubled. Every change in what a plant
/// answers makes some output likelier. runtime/include/xieta/monitor.h is the running side.
struct Monitor {
  std::uint32_t gain = 0;
  std::vector<std::uint32_t> thresholds;  ///< By output. Each fits 16 bits.
  std::vector<std::uint32_t> drains;      ///< By node, then output. Each fits a byte.
};

/// A monitor for the proposal's closed loop whose false alarms, on its model, are on average at
/// least `quiet_steps` apart. Throws UnmetRequirement if no threshold that fits 16 bits ensures
/// that.
Monitor design_monitor(const Ensemble& ensemble, const Problem& problem, const Proposal& proposal,
                       double quiet_steps, const Workers& workers);

}  // namespace xieta
