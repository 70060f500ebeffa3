#pragma once

#include <span>
#include <utility>
#include <vector>

#include "markov/game.hpp"

namespace xieta {

/// The one kernel. Values, robust values, hitting times and bounded until all iterate it.
class Nature {
 public:
  /// `game` must outlive this.
  explicit Nature(const Game& game) : game_(game) {}

  /// The least, over the distributions p that the row allows, of Σ p·(gain + h·values[next]).
  double worst(Index row, double h, const Values& values) {
    double future = 0;
    for (Index b = game_.first_branch[row]; b < game_.first_branch[row + 1]; ++b) {
      future += game_.low[b] * values[game_.next[b]];
    }
    const double certain = game_.reward[row] + h * future;
    return game_.is_precise() ? certain : certain + hand_out(row, h, values);
  }

  /// Writes h·p for the p that the last call of worst() chose, which must have been for this row.
  /// Returns the reward that p earns.
  double write_choice(Index row, double h, double* weights) const;

  /// The chain in which the player keeps to `rows`, and nature to its best answer to `values`.
  void answer(std::span<const Index> rows, const Values& values, Chain& chain);

  /// The policy iteration of Vandaele and De Bock: evaluates `chain`, lets nature change the rows
  /// in which it gains more than `tolerance`, and repeats until there are none. Returns false if
  /// the arithmetic fails.
  bool settle(std::span<const Index> rows, Chain& chain, Values& values, double tolerance);

 private:
  /// Gives the row's spare probability to its cheapest branches, and returns what that earns.
  double hand_out(Index row, double h, const Values& values);

  const Game& game_;
  Values worth_;  ///< By branch of the last row.
  Values share_;
  std::vector<std::pair<double, Index>> ranking_;
};

/// The max-min values with one more step to go: the Bellman operator, and the second paper's L.
Values one_step_more(const Game& game, const Values& values);

}  // namespace xieta
