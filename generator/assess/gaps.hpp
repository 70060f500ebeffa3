#pragma once

#include <vector>

#include "assess/valuation.hpp"
#include "assess/verdict.hpp"

namespace xieta {

/// The few situations and inputs that these controllers rely on most for the evidence there is.
std::vector<CoverageGap> widest_gaps(const Model& model, const std::vector<Controller>& controllers,
                                     double discount);

}  // namespace xieta
