#pragma once

#include <array>

#include "assess/verdict.hpp"
#include "domain/problem.hpp"

namespace xieta {

Verdict::Basis basis_of(const Ensemble& ensemble);

/// The two replicates of one of split_count splits, at the problem's prices and with a row for
/// every input that it allows. If the ensemble has none, a component's own counts are halved. That
/// cannot show a wrong structure, beyond what the components dispute. The ensemble must be a
/// learned one.
std::array<Model, 2> replicate_pair(const Ensemble& ensemble, const Problem& problem,
                                    std::size_t split);

/// The optimiser's curse, by cross-validation: a quick controller is planned on each of a pair of
/// replicates, and this is how much more it earns there than on the other.
double optimism_of(const std::array<Model, 2>& halves, const Problem& problem, std::uint64_t seed);

}  // namespace xieta
