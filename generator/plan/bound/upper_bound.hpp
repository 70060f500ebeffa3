#pragma once

#include "domain/model.hpp"

namespace xieta {

/// No controller of any size earns more discounted reward than this, on a model that pays all
/// rewards. Intervals are ignored. It is the optimum itself for a tracked model. For a hidden one
/// it is tightened until it settles, or `budget` is spent, in the units of support/work.hpp.
double upper_bound_on(const Model& paying, double discount, double budget);

}  // namespace xieta
