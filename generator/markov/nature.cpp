#include "markov/nature.hpp"

#include <numeric>

#include "domain/error.hpp"
#include "markov/credal_row.hpp"

namespace xieta {

template <class Count>
[[gnu::always_inline]] inline double Nature::take_shares(Index row, double h, const Values& values,
                                                         const double* share, Count width) {
  const std::size_t first = game_.first_branch[row];
  double gained = 0, future = 0;
  for (Index i = 0; i < width; ++i) {
    const double p = probabilities_[i] = game_.low[first + i] + share[i];
    gained += share[i] * game_.gain[first + i];
    future += p * values[game_.next[first + i]];
  }
  gained_ = gained;
  return game_.reward[row] + gained + h * future;
}

/// A branch gets what the cheaper ones leave. Comparing all pairs needs no jumps, and so beats
/// sorting on short rows.
template <Index width>
double Nature::hand_out_by_pairs(Index row, double h, const Values& values) {
  // Two branches at a time. Of two that are worth the same, the first is served first.
  using Pair = double __attribute__((vector_size(16)));
  constexpr Index pairs = (width + 1) / 2;
  const std::size_t first = game_.first_branch[row];
  double worth[2 * pairs] = {}, room[2 * pairs] = {}, share[2 * pairs];
#pragma GCC unroll 8
  for (Index i = 0; i < width; ++i) {
    worth[i] = game_.gain[first + i] + h * values[game_.next[first + i]];
    room[i] = game_.room[first + i];
  }
#pragma GCC unroll 8
  for (Index i = 0; i < width; i += 2) {
    const Pair mine{worth[i], worth[i + 1]}, most{room[i], room[i + 1]}, none{};
    Pair left = {game_.spare[row], game_.spare[row]};
#pragma GCC unroll 8
    for (Index j = 0; j < width; ++j) {
      const Pair other = {worth[j], worth[j]};
      if (j < i) left -= other <= mine ? Pair{room[j], room[j]} : none;
      if (j == i) left -= other <= mine ? Pair{0, room[j]} : none;
      if (j > i) left -= other < mine ? Pair{room[j], room[j]} : none;
    }
    left = left > none ? left : none;
    left = left < most ? left : most;
    share[i] = left[0];
    share[i + 1] = left[1];
  }
  return take_shares(row, h, values, share, Width<width>());
}

double Nature::hand_out_in_order(Index row, double h, const Values& values) {
  const Index first = game_.first_branch[row], width = game_.width(row);
  worth_.resize(width);
  share_.resize(width);
  if (probabilities_.size() < width) probabilities_.resize(width);
  for (Index i = 0; i < width; ++i) {
    worth_[i] = game_.gain[first + i] + h * values[game_.next[first + i]];
  }
  const std::span room(&game_.room[first], width);
  ranking_.clear();
  for (Index i = 0; i < width; ++i) ranking_.emplace_back(worth_[i], i);
  std::ranges::sort(ranking_);
  double spare = game_.spare[row];
  for (const auto& [worth, i] : ranking_) spare -= share_[i] = std::min(spare, room[i]);
  if (game_.is_constrained(row) && !keeps_constraints(game_, row, share_)) {
    std::optional<Values> shares = cheapest_shares(game_, row, worth_, room);
    if (!shares) throw BadInput("lp_solve loses a row's credal set; loosen its constraints");
    share_ = std::move(*shares);
  }
  return take_shares(row, h, values, share_.data(), width);
}

double Nature::hand_out(Index row, double h, const Values& values) {
  return with_width(game_.is_constrained(row) ? 0 : game_.width(row), [&](auto width) {
    if constexpr (width == 0) {
      return hand_out_in_order(row, h, values);
    } else {
      return hand_out_by_pairs<width>(row, h, values);
    }
  });
}

bool Nature::settle(std::span<const Index> rows, Chain& chain, ChainSolver& solver, Values& values,
                    double tolerance) {
  const double noise = rounding_noise(chain.starts);
  // Each round should lower the values. Only errors of evaluation can keep it from doing so.
  long double lowest = HUGE_VAL;
  for (int setbacks = 0; setbacks < 100;) {
    if (!solver.solve(values, tolerance)) return false;
    if (game_.is_precise()) return true;
    const double tie = std::max(tolerance, 2 * noise * largest_magnitude(values));
    bool changed = false;
    for (std::size_t s = 0; s < rows.size(); ++s) {
      const double h = game_.discount[s], current = chain.reward[s] + chain.future(s, values);
      if (worst(rows[s], h, values) >= current - tie) continue;
      write_choice(rows[s], h, chain, s);
      changed = true;
    }
    if (!changed) return true;
    const long double sum = std::accumulate(values.begin(), values.end(), 0.0L);
    setbacks += sum >= lowest;
    lowest = std::min(lowest, sum);
  }
  return false;
}

Values one_step_more(const Game& game, const Values& values) {
  Nature nature(game);
  Values later(game.size());
  for (Index s = 0; s < later.size(); ++s) later[s] = nature.best(s, values);
  return later;
}

}  // namespace xieta
