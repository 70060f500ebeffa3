#pragma once

#include "domain/model.hpp"
#include "domain/traces.hpp"

namespace xieta {

/// How many times less a model's evidence says about this log than about the one it came from. A
/// controller keeps to histories that random inputs seldom took, so only a part of the evidence
/// speaks for them. It is 1 for random inputs like those that the model learned from.
double covariate_shift(const Model& model, const Traces& log);

}  // namespace xieta
