#pragma once

#include "learn/learned.hpp"
#include "support/workers.hpp"

namespace xieta {

/// Splits the log into random halves split_count times, and fits each half from nothing. The
/// `methods` take turns, a split each, so the fits also differ as the rival structures do.
std::vector<Fitted> half_sample_replicates(const Log& log, const std::vector<Method>& methods,
                                           std::uint64_t seed, const Workers& workers);

}  // namespace xieta
