#pragma once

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

 private:
  static constexpr std::size_t tabulated = 32;

  /// log w (w + 1) ... (w + count - 1)
  double rising(std::size_t index, std::size_t count) const {
    return count < tabulated ? table_[index * tabulated + count] : stirling(index, count);
  }
  double stirling(std::size_t index, std::size_t count) const;

  std::vector<double> weights_;  ///< By event, and last their sum over a row.
  std::vector<double> table_;
};

}  // namespace xieta
