#pragma once

#include "markov/chain.hpp"

namespace xieta {

/// The LU factors of a chain's I - W, less every entry that W itself lacks. They are exact for a
/// queue or a dense chain, and iterating with them always converges, as I - W is an M-matrix.
class IncompleteLu {
 public:
  /// `chain` must outlive this.
  explicit IncompleteLu(const Chain& chain);

  /// Call this before solve(), and again when the chain's entries have changed.
  void factor();

  /// Approximately solves (I - W)·x = b.
  void solve(const Values& b, Values& x);

 private:
  const Chain& chain_;
  Index width_;
  /// Both factors' entries, negated, in the chain's own places. Rows split into a lower and an
  /// upper part would have less to multiply, but widths that no processor could predict.
  Values entries_;
  Values inverse_pivots_;
  Values halfway_;
};

}  // namespace xieta
