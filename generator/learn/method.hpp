#pragma once

#include <cstdint>
#include <functional>

#include "domain/traces.hpp"
#include "learn/learned.hpp"

namespace xieta {

/// A model of part of a log.
struct Fit {
  Learned learned;
  /// Extends it to a log that includes that part.
  std::function<Learned(const Traces&)> refit;
  double cost = 0;  ///< Roughly in nanoseconds, but counted and not timed.
};

/// A learner with all its settings made.
using Method = std::function<Fit(const Traces& training, std::uint64_t seed)>;

}  // namespace xieta
