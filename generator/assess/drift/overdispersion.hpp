#pragma once

#include <vector>

#include "domain/model.hpp"
#include "domain/traces.hpp"

namespace xieta {

/// By event: how many times more the model's error swings from one block of the log to the next
/// than chance explains, and at least 1. A model that misses a slow hidden state, such as a fade,
/// errs in bursts on a plant that has not changed.
std::vector<double> overdispersion(const Model& model, const Traces& log);

}  // namespace xieta
