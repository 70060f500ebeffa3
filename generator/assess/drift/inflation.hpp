#pragma once

#include <vector>

#include "domain/model.hpp"
#include "domain/traces.hpp"

// Two reasons to allow a fresh log more variance than the model's counts do.
namespace xieta {

/// By event: how many times more the model's error swings from one block of the log to the next
/// than chance explains, and at least 1. A model that misses a slow hidden state, such as a fade,
/// errs in bursts on a plant that has not changed.
std::vector<double> overdispersion(const Model& model, const Traces& log);

/// How many times less a model's evidence says about this log than about the one it came from. A
/// controller keeps to histories that random inputs seldom took, so only a part of the evidence
/// speaks for them. It is 1 for random inputs like those that the model learned from.
double covariate_shift(const Model& model, const Traces& log);

}  // namespace xieta
