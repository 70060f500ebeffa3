#pragma once

#include <array>

#include "domain/problem.hpp"

namespace xieta {

/// The optimiser's curse, by cross-validation: a quick controller is planned on each of a pair of
/// replicates, and this is how much more it earns there than on the other.
double optimism_of(const std::array<Model, 2>& halves, const Problem& problem, std::uint64_t seed);

}  // namespace xieta
