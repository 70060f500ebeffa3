#include "markov/nature.hpp"

#include <algorithm>
#include <cmath>

#include "domain/error.hpp"
#include "markov/credal_row.hpp"

namespace xieta {
namespace {

/// A branch gets what the cheaper ones leave. Comparing all pairs needs no jumps, and so beats
/// sorting on short rows.
template <Index width>
void share_by_pairs(const double* worth, const double* room, double spare, double* share) {
  double taken[width] = {};
  for (Index i = 1; i < width; ++i) {
    for (Index j = 0; j < i; ++j) {
      const double j_first = worth[j] <= worth[i];
      taken[i] += j_first * room[j];
      taken[j] += (1 - j_first) * room[i];
    }
  }
  for (Index i = 0; i < width; ++i) share[i] = std::min(spare - std::min(taken[i], spare), room[i]);
}

}  // namespace

double Nature::hand_out(Index row, double h, const Values& values) {
  const Index first = game_.first_branch[row], width = game_.width(row);
  if (worth_.size() < width) {
    worth_.resize(width);
    share_.resize(width);
  }
  for (Index i = 0; i < width; ++i) {
    worth_[i] = game_.gain[first + i] + h * values[game_.next[first + i]];
  }
  const double* room = &game_.room[first];
  double spare = game_.spare[row];
  constexpr decltype(&share_by_pairs<1>) short_rows[] = {share_by_pairs<1>, share_by_pairs<2>,
                                                         share_by_pairs<3>, share_by_pairs<4>,
                                                         share_by_pairs<5>, share_by_pairs<6>};
  if (game_.is_constrained(row)) {
    auto shares = cheapest_shares(game_, row, {worth_.data(), width}, {room, width});
    if (!shares) throw BadInput("lp_solve loses a row's credal set; loosen its constraints");
    std::ranges::copy(*shares, share_.begin());
  } else if (width <= std::size(short_rows)) {
    short_rows[width - 1](worth_.data(), room, spare, share_.data());
  } else {
    ranking_.clear();
    for (Index i = 0; i < width; ++i) ranking_.emplace_back(worth_[i], i);
    std::ranges::sort(ranking_);
    for (const auto& [worth, i] : ranking_) spare -= share_[i] = std::min(spare, room[i]);
  }
  double earned = 0;
  for (Index i = 0; i < width; ++i) earned += share_[i] * worth_[i];
  return earned;
}

double Nature::write_choice(Index row, double h, double* weights) const {
  const Index first = game_.first_branch[row], width = game_.width(row);
  double reward = game_.reward[row];
  for (Index i = 0; i < width; ++i) {
    const double share = game_.is_precise() ? 0 : share_[i];
    weights[i] = h * (game_.low[first + i] + share);
    if (!game_.is_precise()) reward += share * game_.gain[first + i];
  }
  return reward;
}

void Nature::answer(std::span<const Index> rows, const Values& values, Chain& chain) {
  chain.starts.resize(rows.size() + 1);
  for (std::size_t s = 0; s < rows.size(); ++s) {
    chain.starts[s + 1] = chain.starts[s] + game_.width(rows[s]);
  }
  chain.next.resize(chain.starts.back());
  chain.weight.resize(chain.starts.back());
  chain.reward.resize(rows.size());
  for (std::size_t s = 0; s < rows.size(); ++s) {
    const Index row = rows[s], start = chain.starts[s];
    for (Index i = 0, first = game_.first_branch[row], width = game_.width(row); i < width; ++i) {
      chain.next[start + i] = game_.next[first + i];
    }
    if (!game_.is_precise()) hand_out(row, game_.discount[s], values);
    chain.reward[s] = write_choice(row, game_.discount[s], &chain.weight[start]);
  }
}

bool Nature::settle(std::span<const Index> rows, Chain& chain, Values& values, double tolerance) {
  const double noise = rounding_noise(chain.starts);
  for (std::size_t round = 0; round < 1000 + rows.size(); ++round) {
    if (!solve_chain(chain, values, tolerance)) return false;
    if (game_.is_precise()) return true;
    const double tie = std::max(tolerance, 2 * noise * largest_magnitude(values));
    bool changed = false;
    for (std::size_t s = 0; s < rows.size(); ++s) {
      const double h = game_.discount[s], current = chain.reward[s] + chain.future(s, values);
      if (worst(rows[s], h, values) >= current - tie) continue;
      chain.reward[s] = write_choice(rows[s], h, &chain.weight[chain.starts[s]]);
      changed = true;
    }
    if (!changed) return true;
  }
  return false;
}

Values one_step_more(const Game& game, const Values& values) {
  Nature nature(game);
  Values best(game.size(), -HUGE_VAL);
  for (std::size_t s = 0; s < best.size(); ++s) {
    for (Index row = game.first_row[s]; row < game.first_row[s + 1]; ++row) {
      best[s] = std::max(best[s], nature.worst(row, game.discount[s], values));
    }
  }
  return best;
}

}  // namespace xieta
