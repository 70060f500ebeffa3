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

}  // namespace xieta
