#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "markov/discounted.hpp"
#include "markov/nature.hpp"
#include "support/workers.hpp"

namespace xieta {

/// A discounted game's values and rows, and two ways to improve them. Use just one.
class Iteration {
 public:
  /// `game` must outlive this.
  Iteration(const Game& game, Values values, Tolerance tolerance, unsigned threads);

  /// Modified policy iteration. A constant added to all values is known in closed form, so only the
  /// spread of the Bellman residuals has to vanish, and it does so as fast as the chain mixes,
  /// whatever the discount. Gives up as soon as that proves slow.
  bool converge_by_sweeps();

  /// Policy iteration. Nature settles before the player moves again, since the two can chase each
  /// other for ever if they move at once. Early policies are evaluated only roughly.
  bool converge_by_policies();

  /// Picks the best rows for the values as they are.
  void choose_rows();

  /// Settles ties in favour of the first row.
  Solution solution() &&;

 private:
  struct Range {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    double sum = 0;

    void note(double value) {
      least = std::min(least, value);
      most = std::max(most, value);
      sum += value;
    }
    void merge(const Range& other) {
      least = std::min(least, other.least);
      most = std::max(most, other.most);
      sum += other.sum;
    }
    double middle() const { return (least + most) / 2; }
    double radius() const { return (most - least) / 2; }
    double largest() const { return std::max(most, -least); }
  };
  using Put = std::function<void(const Nature&, Index state, Index row)>;

  Range improve(const Put& put);
  template <Index width>
  Range improve_block(Nature& nature, Index first, Index end, const Put& put, Width<width> known);
  template <Index width>
  double choose_row(Nature& nature, Index state, Width<width> known);
  double allowed_residual(double shift) const;
  void look_ahead();

  const Game& game_;
  Nature nature_;
  Index width_;  ///< Of every row of a precise game, or 0.
  double discount_;
  double noise_;
  Tolerance tolerance_;
  Workers workers_;
  Solution solution_;

  // A row that leads by a wide margin stays the best until the values have drifted apart by as
  // much, and until then the state's other rows need no look.
  Values updated_;      ///< The Bellman operator applied to `checked_`.
  Values checked_;      ///< The values when rows were last compared.
  Values safe_until_;   ///< By state: the drift that could unseat its row.
  double drift_ = 0;    ///< Summed over all comparisons.
  double loyalty_ = 0;  ///< What rounding may add to the value of a row.
  Interval extremes_;   ///< Of `checked_`.
};

}  // namespace xieta
