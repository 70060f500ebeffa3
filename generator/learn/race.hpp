#pragma once

#include <vector>

#include "learn/method.hpp"
#include "support/workers.hpp"

namespace xieta {

struct Finisher {
  Fit fit;
  std::size_t method;
  /// How much worse than the best it predicted steps that it had not seen, in nats a step. It leans
  /// on its method's other rounds, since one round is a noisy measure.
  double lag = 0;
};

/// Each round holds out another part of the log, and only the methods that predicted best go on, as
/// many as `budget` pays for. Returns the best fits, best first, and the best of each learner among
/// them. The last method is the one of last resort: only its refusals are passed on.
std::vector<Finisher> race(const std::vector<Method>& methods, const Traces& traces, double budget,
                           std::uint64_t seed, const Workers& workers);

}  // namespace xieta
