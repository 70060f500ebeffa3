#include "markov/iteration.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "domain/error.hpp"
#include "markov/large_vector.hpp"

namespace xieta {
namespace {

/// Rows tie when they differ by less than this share of a step's reward.
constexpr double tie_share = 1e-9;

}  // namespace

struct Iteration::Range {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  double sum = 0;

  void note(double value) {
    least = std::min(least, value);
    most = std::max(most, value);
    sum += value;
  }
  double middle() const { return (least + most) / 2; }
  double radius() const { return (most - least) / 2; }
  double largest() const { return std::max(most, -least); }
};

Iteration::Iteration(const Game& game, Values values, Tolerance tolerance)
    : game_(game),
      nature_(game),
      discount_(game.discount.front()),
      noise_(rounding_noise(game.first_branch)),
      tolerance_(tolerance),
      solution_{large_vector<Index>(game.size()), std::move(values)},
      stays_(large_vector(game.size())),
      updated_(large_vector(game.size())),
      checked_(large_vector(game.size())),
      safe_until_(large_vector(game.size())) {
  resize_large(chain_.starts, game.size() + 1);
  for (Index s = 0; s < game.size(); ++s) {
    Index widest = 0;
    for (Index row = game.first_row[s]; row < game.first_row[s + 1]; ++row) {
      widest = std::max(widest, game.width(row));
    }
    chain_.starts[s + 1] = chain_.starts[s] + widest;
    solution_.rows[s] = game.rows();  // none yet
  }
  resize_large(chain_.next, chain_.starts.back());
  resize_large(chain_.weight, chain_.starts.back());
  resize_large(chain_.reward, game.size());
}

bool Iteration::converge_by_sweeps() {
  constexpr int max_rounds = 80, unsettled_rounds = 4, patience = 400;
  const double horizon = discount_ / (1 - discount_);
  Values& values = solution_.values;
  std::vector<std::pair<double, int>> progress;  // by round: the residual, and the sweeps so far
  for (int round = 0, sweeps = 0; round < max_rounds; ++round, ++sweeps) {
    const Range changes = improve();
    const double residual = solution_.residual = changes.radius();
    const double goal = allowed_residual(changes.middle() * (1 + horizon));
    const bool done = residual <= goal && round > 0;
    // The middle gives the best bound. The mean is the better guess, which the sweeps need.
    const double shift = horizon * (done ? changes.middle() : changes.sum / values.size());
    for (std::size_t s = 0; s < values.size(); ++s) values[s] = updated_[s] + shift;
    if (done) return true;

    progress.emplace_back(residual, sweeps);
    if (round >= unsettled_rounds) {
      const auto [before, then] = progress[round - 2];
      const double rate = std::min(std::pow(residual / before, 1.0 / (sweeps - then)), discount_);
      if (!(residual * std::pow(rate, patience) <= goal)) break;
    }
    // Early policies do not last, and so deserve few sweeps.
    const double enough = std::max(goal / 4, residual / 30);
    for (int left = std::min(2 + 2 * round, 20); left > 0; --left) {
      ++sweeps;
      if (sweep(round % 2 == 0) <= enough) break;
    }
  }
  return false;
}

bool Iteration::converge_by_policies() {
  const bool has_choices = game_.rows() > game_.size();
  ChainSolver solver(chain_);
  double slack = has_choices ? HUGE_VAL : 0;
  for (std::size_t round = 0, close_rounds = 0; round < 1000 + game_.size(); ++round) {
    if (has_choices) look_ahead();
    choose_rows();
    const double goal = allowed_residual(0);
    if (solution_.residual <= goal) return true;
    // This close, errors of evaluation could be all that moves the policy.
    if (solution_.residual * (1 - discount_) <= goal && ++close_rounds > 200) break;
    // Shrinking without fail makes this exact policy iteration in the end, which must converge.
    slack = std::min(slack * 0.8, solution_.residual / 20);
    if (!nature_.settle(solution_.rows, chain_, solver, solution_.values,
                        std::max(slack, goal / 4)))
      break;
  }
  return false;
}

Solution Iteration::solution() && {
  const double noise = 2 * noise_ * largest_magnitude(solution_.values);
  for (Index s = 0; s < game_.size(); ++s) {
    // The state's own scale counts, or one ruinous state would make all other choices tie.
    const double scale = std::max(std::abs(solution_.values[s]), std::abs(chain_.reward[s]));
    const double tie = std::max(tie_share * (1 - discount_) * scale, noise);
    if (safe_until_[s] > drift_ + tie) continue;
    const double enough = nature_.best(s, solution_.values) - tie;
    Index& row = solution_.rows[s] = game_.first_row[s];
    while (nature_.worst(row, discount_, solution_.values) < enough) ++row;
  }
  return std::move(solution_);
}

void Iteration::choose_rows() { solution_.residual = improve().largest(); }

/// Applies the Bellman operator, puts both players' best choices in the chain, and returns the
/// range of the residuals.
Iteration::Range Iteration::improve() {
  const Values& values = solution_.values;
  Range moves, levels;
  for (std::size_t s = 0; s < values.size(); ++s) {
    moves.note(values[s] - checked_[s]);
    levels.note(checked_[s] = values[s]);
  }
  extremes_ = {levels.least, levels.most};
  drift_ = std::nextafter(drift_ + 2 * moves.radius(), HUGE_VAL);
  const double loyalty = noise_ * levels.largest();

  const bool precise = game_.is_precise();
  Range changes;
  for (Index s = 0; s < values.size(); ++s) {
    if (safe_until_[s] <= drift_ + loyalty) {
      updated_[s] = choose_row(s, loyalty);
    } else if (precise) {
      updated_[s] = chain_.reward[s] + chain_.future(s, values);
    } else {
      updated_[s] = nature_.worst(solution_.rows[s], discount_, values);
      put_row(s, solution_.rows[s]);
    }
    changes.note(updated_[s] - values[s]);
  }
  if (!std::isfinite(changes.sum)) throw BadInput("the values overflow; scale the rewards down");
  return changes;
}

/// The state keeps its row unless another is better by `loyalty`, so that rounding causes no cycle.
[[gnu::always_inline]] inline double Iteration::choose_row(Index state, double loyalty) {
  const Index end = game_.first_row[state + 1], current = solution_.rows[state];
  double best = -HUGE_VAL, second = -HUGE_VAL;
  Index chosen = game_.first_row[state];
  for (Index row = chosen; row < end; ++row) {
    const double value = nature_.worst(row, discount_, solution_.values);
    chosen += (row - chosen) * (value > best);
    second = std::max(second, std::min(best, value));
    best = std::max(best, value);
  }
  safe_until_[state] = drift_ + (best - second);
  if (best - second <= loyalty && current < end &&
      nature_.worst(current, discount_, solution_.values) + loyalty >= best) {
    chosen = current;
  }
  if (!game_.is_precise()) nature_.worst(chosen, discount_, solution_.values);
  if (chosen != current || !game_.is_precise()) put_row(state, chosen);
  return best;
}

/// Must follow Nature::worst() for the same row, unless the game is precise.
[[gnu::always_inline]] inline void Iteration::put_row(Index state, Index row) {
  solution_.rows[state] = row;
  nature_.write_choice(row, discount_, chain_, state);
  double loop = 0;
  for (Index b = chain_.starts[state]; b < chain_.starts[state + 1]; ++b) {
    if (chain_.next[b] == state) loop += chain_.weight[b];
  }
  stays_[state] = 1 / (1 - loop);
}

/// The residual that proves the checked values, plus `shift`, good enough.
double Iteration::allowed_residual(double shift) const {
  const double scale = std::max(extremes_.high + shift, -(extremes_.low + shift));
  const double error = std::min(tolerance_.absolute, tolerance_.relative * scale);
  return std::max(error * (1 - discount_), 4 * noise_ * scale);
}

/// Applies the Bellman operator in place, there and back, so that news crosses many states at once.
void Iteration::look_ahead() {
  Values& values = solution_.values;
  for (Index s = 0; s < values.size(); ++s) values[s] = nature_.best(s, values);
  for (Index s = values.size(); s-- > 0;) values[s] = nature_.best(s, values);
}

/// One Gauss-Seidel sweep of the chain. Returns half the spread of its changes.
double Iteration::sweep(bool forwards) {
  Values& values = solution_.values;
  Range changes;
  const auto update = [&](std::size_t s) __attribute__((always_inline)) {
    const double change = chain_.reward[s] - values[s] + chain_.future(s, values);
    values[s] += change * stays_[s];
    changes.note(change);
  };
  // A state often waits for the one just before it. Two halves at once fill the wait.
  const std::size_t half = values.size() / 2, step = forwards ? 1 : -1;
  for (std::size_t s = forwards ? 0 : half - 1; s < half; s += step) {
    update(s);
    update(s + half);
  }
  if (values.size() % 2 == 1) update(values.size() - 1);
  return changes.radius();
}

}  // namespace xieta
