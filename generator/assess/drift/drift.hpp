#pragma once

#include <vector>

#include "assess/drift/excess.hpp"
#include "domain/ensemble.hpp"
#include "support/workers.hpp"

namespace xieta {

/// Where a log departs from a model.
struct Drift {
  static constexpr double highest = 2;

  /// For equal parts of the log, the strongest evidence of a change, in units of the limit.
  std::vector<double> chart;
  std::vector<Stretch> stretches;  ///< In order. None if the log fits.
  std::vector<Excess> excesses;    ///< The clearest few, the clearest first.
};

/// Tests a log against a precise ensemble, allowing for the errors that its replicates show and its
/// evidence leaves. Whatever chose the inputs, and however long the log is, a plant that is within
/// those errors fails with a chance of at most `false_alarms`. `model` is the mixture of its
/// components, in the log's symbols.
Drift find_drift(const Ensemble& ensemble, const Model& model, const Traces& log,
                 double false_alarms, const Workers& workers);

}  // namespace xieta
