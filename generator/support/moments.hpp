#pragma once

namespace xieta {

/// A running mean and variance, by Welford's method.
struct Moments {
  double count = 0;
  double mean = 0;
  double scatter = 0;  ///< Σ (value - mean)².

  void add(double value) {
    const double gap = value - mean;
    mean += gap / ++count;
    scatter += gap * (value - mean);
  }
  double variance() const { return count > 1 ? scatter / (count - 1) : 0; }
};

}  // namespace xieta
