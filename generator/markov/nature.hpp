#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "markov/chain_solver.hpp"
#include "markov/game.hpp"

namespace xieta {

/// The one kernel. Values, robust values, hitting times and bounded until all iterate it.
class Nature {
 public:
  /// `game` must outlive this.
  explicit Nature(const Game& game) : game_(game) {}

  /// The least, over the distributions p that the row allows, of Σ p·(gain + h·values[next]).
  /// Only a precise game may be given a `known` width.
  template <Index width = 0>
  [[gnu::always_inline]] double worst(Index row, double h, const Values& values,
                                      Width<width> known = {}) {
    if (width == 0 && !game_.is_precise()) return hand_out(row, h, values);
    return game_.reward[row] +
           h * row_times(known, row, game_.first_branch, game_.next, game_.low, values);
  }

  /// The most that the player can make of worst() in this state: one row of the Bellman operator.
  template <Index width = 0>
  [[gnu::always_inline]] double best(Index state, const Values& values, Width<width> known = {}) {
    double most = -HUGE_VAL;
    for (Index row = game_.first_row[state]; row < game_.first_row[state + 1]; ++row) {
      most = std::max(most, worst(row, game_.discount[state], values, known));
    }
    return most;
  }

  /// The p that worst() chooses. Unless the game is precise, its last call must have been for this
  /// row.
  const double* choice(Index row) const {
    return game_.is_precise() ? &game_.low[game_.first_branch[row]] : probabilities_.data();
  }

  /// Makes the row, with its choice(), the chain's for this state.
  void write_choice(Index row, double h, Chain& chain, Index state) const {
    const double* p = choice(row);
    Index b = chain.starts[state];
    for (const Index next : game_.successors_in(row)) {
      chain.next[b] = next;
      chain.weight[b++] = h * *p++;
    }
    for (; b < chain.starts[state + 1]; ++b) chain.weight[b] = 0;
    chain.reward[state] = game_.reward[row] + gained_;
  }

  /// The policy iteration of Vandaele and De Bock: evaluates `chain` with its `solver`, lets nature
  /// change the rows in which it gains more than `tolerance`, and repeats until there are none.
  /// Returns false if the arithmetic fails.
  bool settle(std::span<const Index> rows, Chain& chain, ChainSolver& solver, Values& values,
              double tolerance);

 private:
  /// Gives the row's spare probability to its cheapest branches.
  double hand_out(Index row, double h, const Values& values);
  template <Index width>
  double hand_out_by_pairs(Index row, double h, const Values& values);
  double hand_out_in_order(Index row, double h, const Values& values);
  template <class Count>
  double take_shares(Index row, double h, const Values& values, const double* share, Count width);

  const Game& game_;
  // Of the last row:
  Values probabilities_ = Values(8);  ///< Never shorter than hand_out_by_pairs() needs.
  double gained_ = 0;                 ///< The reward of its spare probability.
  Values worth_;
  Values share_;
  std::vector<std::pair<double, Index>> ranking_;
};

/// The max-min values with one more step to go: the Bellman operator, and the second paper's L.
Values one_step_more(const Game& game, const Values& values);

}  // namespace xieta
