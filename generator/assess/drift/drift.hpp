#pragma once

#include <string>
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

/// A measured column whose mean after an input is not what the model expects.
struct ShiftedMean {
  std::string column, input;
  double expected = 0;
  double seen = 0;
};

/// Tests the log's measured columns, all of which the ensemble must have, as it must the log's
/// symbols. What a step is expected to read depends on its output and on the steps before it.
std::vector<ShiftedMean> find_shifted_means(const Ensemble& ensemble, const Log& log,
                                            double false_alarms, const Workers& workers);

// Two reasons to allow a fresh log more variance than the model's counts do.

/// By event: how many times more the model's error swings from one block of the log to the next
/// than chance explains, and at least 1. A model that misses a slow hidden state, such as a fade,
/// errs in bursts on a plant that has not changed.
std::vector<double> overdispersion(const Model& model, const Traces& log);

/// How many times less a model's evidence says about this log than about the one it came from. A
/// controller keeps to histories that random inputs seldom took, so only a part of the evidence
/// speaks for them. It is 1 for random inputs like those that the model learned from.
double covariate_shift(const Model& model, const Traces& log);

}  // namespace xieta
