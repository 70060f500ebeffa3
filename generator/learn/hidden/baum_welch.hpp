#pragma once

#include "learn/hidden/estimate.hpp"

namespace xieta {

/// Expectation maximisation on one log, with its work counted.
class BaumWelch {
 public:
  explicit BaumWelch(const EdgeLog& log) : log_(log) {}

  /// Makes up to `steps` updates, or stops once one gains less than `tolerance` a step. A long log
  /// is taken in batches.
  void improve(Counts& counts, const Smoothing& smoothing, int steps, double tolerance,
               std::size_t batch);

  /// Roughly the nanoseconds spent so far.
  double cost() const { return passes_.cost() + cost_; }

 private:
  const EdgeLog& log_;
  ForwardBackward passes_;
  std::size_t next_piece_ = 0;
  double cost_ = 0;
};

}  // namespace xieta
