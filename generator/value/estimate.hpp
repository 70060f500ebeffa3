#pragma once

#include <map>
#include <string>
#include <vector>

#include "value/valuation.hpp"

namespace xieta {

/// An expected reward or cost, or a difference of two.
struct Estimate {
  double predicted = 0;  ///< By the model that the controller was made for.
  double value = 0;      ///< On the real plant.
  double low = 0;        ///< With `high`, a 95% interval for `value`.
  double high = 0;
};

inline Estimate scaled(const Estimate& estimate, double factor) {
  const auto& [predicted, value, low, high] = estimate;
  return {predicted * factor, value * factor, low * factor, high * factor};
}

/// All that is known of one value, or of one difference of values.
struct ValueSamples {
  double predicted = 0;
  double whole = 0;                ///< On the best model of the whole log.
  std::vector<double> replicates;  ///< On each of those.
  double optimism = 0;             ///< See optimism_of().
  std::vector<double> unseen;      ///< See unseen_terms().
};

/// σ = √mean((replicate - whole)²). Half a log differs from the whole by as much as the whole does
/// from the truth, so this is the standard error of `whole`.
double standard_error(const ValueSamples& samples);

/// docs/verdict.md gives the formula.
Estimate estimate(const ValueSamples& samples);

/// By input, how far one step's amount can lie from another's, and how far the tails of measured
/// columns may move its mean.
struct Exposure {
  std::vector<double> ranges;
  std::vector<double> tails;

  /// For the amounts on a model's branches, which count `charges`.
  Exposure(const Model& model, std::span<const double> amounts, const std::vector<Charge>& charges,
           const Ensemble& ensemble);
};

/// What the log may have missed, which no resampling can show. First for each row of the model: an
/// outcome that it never gave. Then for each input: a measured value beyond the largest.
std::vector<double> unseen_terms(const Model& model, const Values& row_uses,
                                 const Exposure& exposure);

}  // namespace xieta
