#pragma once

#include "plan/search/evaluate.hpp"

namespace xieta {

// Sweeps settle only as fast as the plant and the plan mix. These solve the equations of all pairs
// of state and node directly. Each starts from the table given, leaves no equation off by more than
// `tolerance`, and returns its work.

double solve_values(const Pomdp& pomdp, const Plan& plan, double tolerance, PairTable& values);
double solve_visits(const Pomdp& pomdp, const Plan& plan, double tolerance, PairTable& visits);

}  // namespace xieta
