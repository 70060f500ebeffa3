#pragma once

#include <optional>

#include "domain/model.hpp"

namespace xieta {

/// Lets every row of a tracked model borrow from its fallback's, as if that had been seen `weight`
/// more times. A row with no evidence takes its fallback's whole. Without a weight, each level of
/// fallback gets the one that best predicts every step from all the others.
Model smoothed(const Model& counted, std::optional<double> weight);

}  // namespace xieta
