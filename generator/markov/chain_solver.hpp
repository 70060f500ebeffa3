#pragma once

#include "markov/chain.hpp"
#include "markov/incomplete_lu.hpp"

namespace xieta {

/// Solves a chain's equations by steps that an incomplete factorisation preconditions. It keeps its
/// memory from one solve to the next, and the chain's entries may change in between.
class ChainSolver {
 public:
  /// `chain` must outlive this.
  explicit ChainSolver(const Chain& chain);

  /// Moves `values` towards the solution until no equation is off by more than `tolerance` or than
  /// rounding explains. Returns whether it got there.
  bool solve(Values& values, double tolerance);

 private:
  bool done() const { return residual_ <= goal_; }
  void begin(const Values& values, double tolerance);
  void measure(const Values& values);
  void relax(Values& values, std::size_t steps);
  bool accelerate(Values& values, std::size_t steps);
  void bicgstab(Values& values, std::size_t steps);
  bool solve_along_flow(Values& values) const;

  const Chain& chain_;
  IncompleteLu factors_;
  Index width_;
  double noise_;
  double tolerance_ = 0;
  double residual_ = 0;
  double goal_ = 0;
  Values residuals_, step_;
  Values start_, shadow_, direction_, image_, second_image_;  ///< Only BiCGSTAB needs these.
};

}  // namespace xieta
