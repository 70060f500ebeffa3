#pragma once

#include <vector>

#include "domain/model.hpp"

namespace xieta {

/// One hidden model that says "the plant is one of these, with these odds". A controller for it
/// does well on all of them, and changes course when the plant contradicts the one it was counting
/// on.
Model mixture(const std::vector<Model>& models, const std::vector<double>& weights);

}  // namespace xieta
