#pragma once

#include <span>
#include <vector>

#include "domain/model.hpp"
#include "markov/chain.hpp"

namespace xieta {

/// A linear bound on a row's probabilities: Σ coefficient·p <= bound.
struct Constraint {
  Values coefficients;  ///< By branch of the row.
  double bound = 0;
};

/// What every solver works on. In each state a player picks a row, to earn the most; nature then
/// picks one of the distributions that the row allows, to pay the least. An MDP leaves nature no
/// choice, and an imprecise Markov chain leaves the player none.
///
/// Build one with add_branch(), end_row() and end_state(), keeping to one kind of branch.
struct Game {
  std::vector<Index> first_row{0};     ///< By state.
  Values discount;                     ///< By state: h.
  std::vector<Index> first_branch{0};  ///< By row.
  Values reward{0};                    ///< By row: what is earned whatever nature does.
  std::vector<Index> next;             ///< By branch.
  Values low;                          ///< By branch: the probability that it has for certain.

  // Empty if nature has no choice.
  Values spare;  ///< By row: the probability that is nature's to hand out.
  Values room;   ///< By branch: how much of that it can take.
  Values gain;   ///< By branch: its reward.
  std::vector<std::vector<Constraint>> constraints;  ///< By row; empty if intervals say it all.

  std::size_t size() const { return discount.size(); }
  std::size_t rows() const { return first_branch.size() - 1; }
  Index width(Index row) const { return first_branch[row + 1] - first_branch[row]; }
  /// Of all the state's rows, with repeats.
  std::span<const Index> successors(Index state) const {
    return {next.data() + first_branch[first_row[state]],
            next.data() + first_branch[first_row[state + 1]]};
  }
  std::span<const Index> successors_in(Index row) const {
    return {next.data() + first_branch[row], width(row)};
  }
  bool is_precise() const { return room.empty(); }
  bool is_constrained(Index row) const { return !constraints.empty() && !constraints[row].empty(); }

  void reserve(std::size_t states, std::size_t rows, std::size_t branches, bool precise);
  void add_branch(std::size_t to, double probability, double earned) {
    next.push_back(to);
    low.push_back(probability);
    reward.back() += probability * earned;
  }
  void add_branch(std::size_t to, Interval probability, double earned) {
    add_branch(to, probability.low, earned);
    room.push_back(probability.high - probability.low);
    gain.push_back(earned);
  }
  void end_row() { end_row_at(next.size()); }
  /// For branches that were laid out in advance.
  void end_row_at(Index end) {
    first_branch.push_back(end);
    reward.push_back(0);
    if (!is_precise()) spare.push_back(spare_in(rows() - 1));
  }
  void end_state(double h) {
    first_row.push_back(rows());
    discount.push_back(h);
  }

 private:
  double spare_in(Index row) const;
};

/// A row for each input that can be chosen.
Game as_game(const Model& model, double discount);

/// The starts of a chain in which each state has room for its widest row.
std::vector<Index> room_for_any_row(const Game& game);

/// Throws BadInput if sums of these could overflow.
void check_rewards(std::span<const double> rewards);

/// The same game with every reward negated: what nature then minimises, it here maximises.
Game negated(Game game);

/// An order of the states that keeps neighbours close, and eliminates a queue without fill-in.
/// It closes in on `last`. Empty, and soon, if the band would be wider than `widest`.
std::vector<Index> banded_order(const Game& game, Index last = 0, std::size_t widest = SIZE_MAX);

/// The game whose state i is `order[i]`.
Game renumbered(const Game& game, std::span<const Index> order);

}  // namespace xieta
