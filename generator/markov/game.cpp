#include "markov/game.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "domain/error.hpp"

namespace xieta {

void Game::reserve(std::size_t states, std::size_t rows, std::size_t branches, bool precise) {
  if (branches >= std::numeric_limits<Index>::max()) {
    throw BadInput("{} branches are too many to solve; use a smaller model", branches);
  }
  first_row.reserve(states + 1);
  discount.reserve(states);
  first_branch.reserve(rows + 1);
  reward.reserve(rows + 1);
  next.reserve(branches);
  low.reserve(branches);
  if (precise) return;
  spare.reserve(rows);
  room.reserve(branches);
  gain.reserve(branches);
}

double Game::spare_in(Index row) const {
  const auto begin = low.begin() + first_branch[row];
  const double left = 1 - std::accumulate(begin, begin + width(row), 0.0);
  // What rounding leaves over must not make an impossible branch possible.
  return left > width(row) * std::numeric_limits<double>::epsilon() ? left : 0;
}

Game as_game(const Model& model, double discount) {
  Game game;
  game.reserve(model.size(), model.row_starts.size(), model.branches.size(), model.bounds.empty());
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      const auto row = model.row(state, input);
      for (const Branch& branch : row) game.add_branch(branch.next, model, branch);
      if (!row.empty()) game.end_row();
    }
    game.end_state(discount);
  }
  return game;
}

void check_rewards(std::span<const double> rewards) {
  if (largest_magnitude(rewards) > 1e280) {
    throw BadInput("the values would overflow; scale the rewards down");
  }
}

Game negated(Game game) {
  for (double& reward : game.reward) reward = -reward;
  for (double& gain : game.gain) gain = -gain;
  return game;
}

std::vector<Index> banded_order(const Game& game) {
  std::vector<Index> order;
  order.reserve(game.size());
  std::vector<bool> seen(game.size());
  const auto visit = [&](Index state) {
    if (!seen[state]) order.push_back(state);
    seen[state] = true;
  };
  for (Index root = 0, done = 0; root < game.size(); ++root) {
    for (visit(root); done < order.size(); ++done) {
      const Index end = game.first_branch[game.first_row[order[done] + 1]];
      for (Index b = game.first_branch[game.first_row[order[done]]]; b < end; ++b) {
        visit(game.next[b]);
      }
    }
  }
  std::ranges::reverse(order);
  return order;
}

Game renumbered(const Game& game, std::span<const Index> order) {
  const std::vector<Index> places = places_in(order);
  Game result;
  result.reserve(game.size(), game.rows(), game.next.size(), game.is_precise());
  for (const Index state : order) {
    for (Index row = game.first_row[state]; row < game.first_row[state + 1]; ++row) {
      for (Index b = game.first_branch[row]; b < game.first_branch[row + 1]; ++b) {
        result.next.push_back(places[game.next[b]]);
        result.low.push_back(game.low[b]);
        if (game.is_precise()) continue;
        result.room.push_back(game.room[b]);
        result.gain.push_back(game.gain[b]);
      }
      if (!game.constraints.empty()) result.constraints.push_back(game.constraints[row]);
      result.reward.back() = game.reward[row];
      result.end_row();
    }
    result.end_state(game.discount[state]);
  }
  return result;
}

}  // namespace xieta
