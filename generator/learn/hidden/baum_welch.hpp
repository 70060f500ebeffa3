#pragma once

#include "learn/hidden/forward_backward.hpp"

namespace xieta {

/// Expectation maximisation on one log, with its work counted.
class BaumWelch {
 public:
  BaumWelch(const EdgeLog& log, std::size_t states) : log_(log), passes_(log, states) {}

  /// Makes up to `steps` updates, or stops once one gains less than `tolerance` a step. A long log
  /// is taken in batches.
  void improve(Counts& counts, const Smoothing& smoothing, int steps, double tolerance,
               std::size_t batch);

  /// The work done so far, as support/work.hpp counts it.
  double work() const { return passes_.work() + work_; }

 private:
  const EdgeLog& log_;
  ForwardBackward passes_;
  std::size_t next_piece_ = 0;
  double work_ = 0;
};

}  // namespace xieta
