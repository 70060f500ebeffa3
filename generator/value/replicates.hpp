#pragma once

#include <array>

#include "domain/priced.hpp"

namespace xieta {

/// What estimates rest on: fits to halves of the log, halves of a model's counts, or only the word
/// of a hand-written model.
enum class Basis { resampled, counts, model };

Basis basis_of(const Ensemble& ensemble);

/// The two replicates of one of split_count splits. If the ensemble has none, a component's own
/// counts are halved. That cannot show a wrong structure, beyond what the components dispute. The
/// ensemble must be a learned one.
std::array<Fitted, 2> replicate_pair(const Ensemble& ensemble, std::size_t split);

/// A fit to a part of the log, at the problem's prices and with a row for every input that the
/// problem allows. The part can lack a rare input altogether. Its output is then drawn, so that the
/// parts disagree about it.
PricedModel priced_part(const Fitted& part, const Ensemble& ensemble, const Problem& problem,
                        std::uint64_t seed);

}  // namespace xieta
