#pragma once

#include "markov/chain.hpp"

namespace xieta {

/// The LU factors of a chain's I - W, less every entry that W itself lacks. They are exact for a
/// queue or a dense chain, and iterating with them always converges, as I - W is an M-matrix.
class IncompleteLu {
 public:
  explicit IncompleteLu(const Chain& chain);

  /// Approximately solves (I - W)·x = b.
  void solve(const Values& b, Values& x) const;

 private:
  Chain lower_;  ///< Both hold their entries negated, so that all are positive.
  Chain upper_;  ///< Divided by the pivots.
  Values inverse_pivots_;
};

}  // namespace xieta
