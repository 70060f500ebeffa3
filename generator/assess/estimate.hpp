#pragma once

#include <vector>

#include "assess/verdict.hpp"

namespace xieta {

/// All that is known of one value, or of one difference of values.
struct ValueSamples {
  double predicted = 0;
  double whole = 0;                ///< On the best model of the whole log.
  std::vector<double> replicates;  ///< On each of those.
  double optimism = 0;             ///< See optimism_of().
  std::vector<double> unseen;      ///< By row: what outputs that it never showed may be worth.
};

/// σ = √mean((replicate - whole)²). Half a log differs from the whole by as much as the whole does
/// from the truth, so this is the standard error of `whole`.
double standard_error(const ValueSamples& samples);

/// docs/verdict.md gives the formula.
Estimate estimate(const ValueSamples& samples);

}  // namespace xieta
