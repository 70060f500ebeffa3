#pragma once

#include "domain/model.hpp"

namespace xieta {

/// An interval model that holds all of the plant's probabilities at once with this confidence, if
/// the plant has the states of `tracked`. The bounds come from the branches' evidence alone, so a
/// row without any allows everything. Each row gains the outputs that it lacks; an empty row stays
/// empty. Throws BadInput if the model is not tracked, or if the result would not fit in memory.
Model with_confidence(const Model& tracked, double confidence);

}  // namespace xieta
