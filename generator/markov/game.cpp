#include "markov/game.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "domain/error.hpp"
#include "markov/large_vector.hpp"

namespace xieta {
namespace {

/// Fetches the states that come soon, in stages, since each look-up needs the one before.
[[gnu::always_inline]] inline void fetch_ahead(const Game& game, std::span<const Index> coming) {
  constexpr std::size_t stage = 8;
  if (coming.size() <= 3 * stage) return;
  __builtin_prefetch(&game.first_row[coming[3 * stage]]);
  __builtin_prefetch(&game.discount[coming[3 * stage]]);
  const Index row = game.first_row[coming[2 * stage]];
  __builtin_prefetch(&game.first_branch[row]);
  __builtin_prefetch(&game.reward[row]);
  const Index state = coming[stage];
  for (Index r = game.first_row[state]; r <= game.first_row[state + 1]; ++r) {
    __builtin_prefetch(game.next.data() + game.first_branch[r]);
    __builtin_prefetch(game.low.data() + game.first_branch[r]);
  }
}

}  // namespace

void Game::reserve(std::size_t states, std::size_t rows, std::size_t branches, bool precise) {
  if (branches >= std::numeric_limits<Index>::max()) {
    throw BadInput("{} branches are too many to solve; use a smaller model", branches);
  }
  reserve_large(first_row, states + 1);
  reserve_large(discount, states);
  reserve_large(first_branch, rows + 1);
  reserve_large(reward, rows + 1);
  reserve_large(next, branches);
  reserve_large(low, branches);
  if (precise) return;
  reserve_large(spare, rows);
  reserve_large(room, branches);
  reserve_large(gain, branches);
}

double Game::spare_in(Index row) const {
  const auto begin = low.begin() + first_branch[row];
  const double left = 1 - std::accumulate(begin, begin + width(row), 0.0);
  // What rounding leaves over must not make an impossible branch possible.
  return left > width(row) * std::numeric_limits<double>::epsilon() ? left : 0;
}

Game as_game(const Model& model, double discount) {
  Game game;
  const std::size_t branches = model.branches.size();
  const bool precise = model.bounds.empty();
  game.reserve(model.size(), model.row_starts.size(), branches, precise);
  game.next.resize(branches);
  game.low.resize(branches);
  for (Values* values : {&game.room, &game.gain}) values->resize(precise ? 0 : branches);
  std::size_t b = 0;
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      const auto row = model.row(state, input);
      if (row.empty()) continue;
      double reward = 0;
      for (const Branch& branch : row) {
        const double low = game.low[b] = precise ? branch.probability : model.bounds[b].low;
        if (!precise) {
          game.room[b] = model.bounds[b].high - low;
          game.gain[b] = branch.reward;
        }
        game.next[b++] = branch.next;
        reward += low * branch.reward;
      }
      game.reward.back() = reward;
      game.end_row_at(b);
    }
    game.end_state(discount);
  }
  return game;
}

std::vector<Index> room_for_any_row(const Game& game) {
  std::vector<Index> starts = large_vector<Index>(game.size() + 1);
  for (Index s = 0; s < game.size(); ++s) {
    Index widest = 0;
    for (Index row = game.first_row[s]; row < game.first_row[s + 1]; ++row) {
      widest = std::max(widest, game.width(row));
    }
    starts[s + 1] = starts[s] + widest;
  }
  return starts;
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

std::vector<Index> banded_order(const Game& game, Index last, std::size_t widest) {
  std::vector<Index> order;
  order.reserve(game.size());
  std::vector<bool> seen(game.size());
  const auto visit = [&](Index state) {
    if (!seen[state]) order.push_back(state);
    seen[state] = true;
  };
  // In a narrow band each state waits for the one before, so every look-up that is saved counts.
  const std::size_t stride = common_width(game.first_row) * common_width(game.first_branch);
  const auto successors = [&](Index state) {
    return stride > 0 ? std::span(&game.next[state * stride], stride) : game.successors(state);
  };
  visit(last);
  for (Index done = 0, root = 0; done < game.size(); ++done) {
    while (done == order.size()) visit(root++);
    for (const Index next : successors(order[done])) visit(next);
    if (order.size() - done > widest) return {};
  }
  std::ranges::reverse(order);
  return order;
}

Game renumbered(const Game& game, std::span<const Index> order) {
  const std::vector<Index> places = places_in(order);
  Game result;
  result.reserve(game.size(), game.rows(), game.next.size(), game.is_precise());
  for (std::size_t place = 0; place < order.size(); ++place) {
    fetch_ahead(game, order.subspan(place));
    const Index state = order[place];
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
