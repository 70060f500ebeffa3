#pragma once

#include <optional>
#include <vector>

#include "support/workers.hpp"
#include "value/estimate.hpp"

namespace xieta {

/// The share of a fleet's devices that must each keep a budget.
inline constexpr double devices_within_budget = 0.95;

/// By how much of a budget's largest cost rounding may pass its limit.
inline constexpr double budget_rounding = 1e-5;

/// What a controller spends under one budget, by spending_rate().
struct Spending {
  Estimate mean;
  std::optional<Estimate> devices;  ///< In a fleet: what devices_within_budget of them stay under.
  double mean_error = 0;            ///< The standard error.

  /// What must be within the limit.
  double upper_end() const { return std::max(mean.high, devices.value_or(mean).high); }
};

/// By budget.
std::vector<Spending> spending_of(const Controller& controller, const Ensemble& ensemble,
                                  const Problem& problem, const Workers& workers);

}  // namespace xieta
