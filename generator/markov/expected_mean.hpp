#pragma once

#include <string>

#include "domain/ensemble.hpp"
#include "markov/replay.hpp"

namespace xieta {

/// What a model expects a measured column to read at a step of a log in its own symbols, given the
/// steps so far and this one's output. NaN if it rules the step out.
double expected_mean(const Fitted& fitted, const std::string& column, const Traces& log,
                     const Replayed& seen);

}  // namespace xieta
