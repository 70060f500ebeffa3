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
  [[gnu::always_inline]] double worst(Index row, double h, const Values& values) {
    if (!game_.is_precise()) return hand_out(row, h, values);
    const Index first = game_.first_branch[row];
    return game_.reward[row] +
           h * weighted_sum(&game_.low[first], &game_.next[first], game_.width(row), values.data());
  }

  /// The most that the player can make of worst() in this state: one row of the Bellman operator.
  [[gnu::always_inline]] double best(Index state, const Values& values) {
    double most = -HUGE_VAL;
    for (Index row = game_.first_row[state]; row < game_.first_row[state + 1]; ++row) {
      most = std::max(most, worst(row, game_.discount[state], values));
    }
    return most;
  }

  /// Makes the row the chain's for this state, with the p that the last call of worst() chose.
  /// Unless the game is precise, that call must have been for this row.
  [[gnu::always_inline]] void write_choice(Index row, double h, Chain& chain, Index state) const {
    const Index first = game_.first_branch[row], width = game_.width(row);
    const Index start = chain.starts[state];
    const double* p = game_.is_precise() ? &game_.low[first] : probabilities_.data();
    const auto copy = [&](Index count) __attribute__((always_inline)) {
      for (Index i = 0; i < count; ++i) {
        chain.next[start + i] = game_.next[first + i];
        chain.weight[start + i] = h * p[i];
      }
    };
    switch (width) {
      case 2:
        copy(2);
        break;
      case 3:
        copy(3);
        break;
      case 4:
        copy(4);
        break;
      case 5:
        copy(5);
        break;
      default:
        copy(width);
    }
    for (Index b = start + width; b < chain.starts[state + 1]; ++b) chain.weight[b] = 0;
    chain.reward[state] = game_.reward[row] + gained_;
  }

  /// The p that the last call of worst() chose, in a game that is not precise.
  const Values& probabilities() const { return probabilities_; }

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
  template <class Width>
  double take_shares(Index row, double h, const Values& values, const double* share, Width width);

  const Game& game_;
  // Of the last row:
  Values probabilities_ = Values(8);  ///< Never shorter than hand_out_by_pairs() needs.
  double gained_ = 0;  ///< The reward of its spare probability.
  Values worth_;
  Values share_;
  std::vector<std::pair<double, Index>> ranking_;
};

/// The max-min values with one more step to go: the Bellman operator, and the second paper's L.
Values one_step_more(const Game& game, const Values& values);

}  // namespace xieta
