#pragma once

#include <span>
#include <vector>

#include "markov/belief.hpp"

namespace xieta {

/// So much of one of a set of beliefs.
struct Portion {
  std::size_t point;
  double weight;
};

/// Fits known beliefs into another, so as to get the most worth: it maximises Σ weight × worth,
/// with Σ weight × point ≤ the belief in every state.
///
/// A bound needs many thousands of these small programs, and none of them solved to the end. So
/// this is a few steps of the simplex method on a dense tableau, and not a call to lp_solve.
class Interpolation {
 public:
  explicit Interpolation(std::size_t states) : places_(states, absent) {}

  /// The belief need not be normalised. The result always fits, whatever rounding does.
  std::vector<Portion> operator()(const Belief& belief, const std::vector<Belief>& points,
                                  std::span<const double> worths);
  /// By entry of the last belief, what its portions left of it.
  const std::vector<double>& remainder() const { return remainder_; }
  /// So far, in the units of support/work.hpp.
  double work() const { return work_; }

 private:
  static constexpr std::size_t absent = SIZE_MAX;

  std::vector<Portion> solved(const Belief& belief, const std::vector<Belief>& points,
                              std::span<const double> worths);

  std::vector<std::size_t> places_;  ///< By state, its entry in the belief at hand.
  std::vector<double> remainder_;
  double work_ = 0;
};

}  // namespace xieta
