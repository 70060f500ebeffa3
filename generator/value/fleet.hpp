#pragma once

#include <vector>

#include "domain/problem.hpp"

namespace xieta {

/// What a controller is expected to earn and to spend on one device of a fleet.
struct DeviceFigures {
  double rate = 0;            ///< By reward_rate().
  std::vector<double> spent;  ///< By budget, and by spending_rate().
};

/// By device of the ensemble's origin: one of its models, started in the states that the device was
/// logged in. None if the model does not say which those were.
std::vector<DeviceFigures> device_figures(const Controller& controller, const Fitted& fitted,
                                          const Ensemble& ensemble, const Problem& problem);

}  // namespace xieta
