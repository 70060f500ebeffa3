#pragma once

#include <vector>

#include "learn/learned.hpp"
#include "support/workers.hpp"

namespace xieta {

struct Finisher {
  Fit fit;
  std::size_t method;
  std::size_t round;
  /// Its method's losses on held-out blocks, in nats a step, for each round that the method ran.
  std::vector<std::vector<double>> losses;
  /// How much worse than the best it predicts. One fit's score is noisy, so this is the mean of its
  /// own and its method's.
  double excess_loss = 0;
};

/// Cross-validation by successive halving: each round holds out another part of the log, and only
/// the methods that predicted best go on, as many as `budget` pays for (support/work.hpp). Returns
/// the best fits, best first, and the best of each learner among them. The last method is the one
/// of last resort: only its refusals are passed on.
std::vector<Finisher> race(const std::vector<Method>& methods, const Traces& traces, double budget,
                           std::uint64_t seed, const Workers& workers);

/// The standard error of the difference between two finishers' losses, paired by block.
double paired_error(const Finisher& a, const Finisher& b);

}  // namespace xieta
