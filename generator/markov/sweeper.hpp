#pragma once

#include <span>
#include <vector>

#include "markov/chain.hpp"

namespace xieta {

/// Roughly solves d = residual + W·d by Gauss-Seidel sweeps. Since d only corrects the values, and
/// only its first digits count, single precision will do, and twice as much of d stays in cache.
class Sweeper {
 public:
  /// `starts` gives each state room for its widest row, so that changes are local.
  explicit Sweeper(std::vector<Index> starts);

  /// Makes h·p the state's row of W.
  [[gnu::always_inline]] void set_row(Index state, std::span<const Index> next, const double* p,
                                      double h) {
    double loop = 0;
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (next[i] == state) loop += p[i];
    }
    const double leaving = 1 - h * loop, scale = h / leaving;
    leaving_[state] = static_cast<float>(leaving);
    Index b = starts_[state];
    for (std::size_t i = 0; i < next.size(); ++i, ++b) {
      next_[b] = next[i];
      weight_[b] = next[i] == state ? 0 : static_cast<float>(scale * p[i]);
    }
    for (; b < starts_[state + 1]; ++b) weight_[b] = 0;
  }

  /// Also starts the state's correction afresh. Scale the residuals so that the largest is near 1.
  void set_residual(std::size_t state, double residual) {
    correction_[state] = static_cast<float>(residual);
    source_[state] = correction_[state] / leaving_[state];
  }

  /// Returns half the spread of the residuals that it met.
  double sweep(bool forwards);

  double correction(std::size_t state) const { return correction_[state]; }

 private:
  template <Index width>
  double sweep(bool forwards, Width<width> known);

  // Self-loops are solved for: each equation is divided by `leaving_`, 1 less its loop's weight.
  std::vector<Index> starts_, next_;
  Index width_;
  std::vector<float> weight_;
  std::vector<float> leaving_, source_, correction_;
};

}  // namespace xieta
