#pragma once

#include <cmath>
#include <vector>

#include "domain/traces.hpp"

namespace xieta {

/// For each event, how often its output answered its input anywhere in the log. Never 0.
std::vector<double> base_rates(const Traces& traces);

/// The log-probability of one row's counts, with its distribution integrated out under a Dirichlet
/// prior that is centred on the base rates. A row's evidence is the sum of cell() over its counts,
/// less total() of their sum.
class Dirichlet {
 public:
  /// A small `concentration` expects rows to be nearly deterministic.
  Dirichlet(const std::vector<double>& base_rates, double concentration);

  double cell(Event event, std::size_t count) const { return rising(event, count); }
  double total(std::size_t count) const { return rising(weights_.size() - 1, count); }

  /// exp(cell(a + b) - cell(a) - cell(b)) as a plain product, which is quicker for a small `b`.
  double cell_gain(Event event, std::size_t a, std::size_t b) const { return gain(event, a, b); }
  double total_gain(std::size_t a, std::size_t b) const { return gain(weights_.size() - 1, a, b); }

 private:
  static constexpr std::size_t tabulated = 32;

  /// log w (w + 1) ... (w + count - 1)
  double rising(std::size_t index, std::size_t count) const {
    return count < tabulated ? table_[index * tabulated + count]
                             : offsets_[index] + log_gamma(weights_[index] + count);
  }
  /// Stirling's series, less its constant. std::lgamma is slower, and writes to a global.
  static double log_gamma(double z) { return (z - 0.5) * std::log(z) - z + 1 / (12 * z); }

  double gain(std::size_t index, std::size_t a, std::size_t b) const {
    double after = 1, alone = 1;
    for (std::size_t k = 0; k < b; ++k) {
      after *= weights_[index] + a + k;
      alone *= weights_[index] + k;
    }
    return after / alone;
  }

  std::vector<double> weights_;  ///< By event, and last their sum over a row.
  std::vector<double> table_;
  std::vector<double> offsets_;  ///< What joins Stirling's series to the end of the table.
};

}  // namespace xieta
