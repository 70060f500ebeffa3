#include "markov/discounted.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "domain/error.hpp"
#include "markov/nature.hpp"

namespace xieta {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// Nearer to 1 than this, rounding alone could spoil the sixth digit of a value.
constexpr double max_discount = 1 - 1e-8;
/// Rows tie when they differ by less than this share of a step's reward.
constexpr double tie_share = 1e-9;

/// The least and the greatest change that a sweep made.
struct Changes {
  double least = infinity;
  double most = -infinity;

  void note(double change) {
    least = std::min(least, change);
    most = std::max(most, change);
  }
  double middle() const { return (least + most) / 2; }
  double radius() const { return (most - least) / 2; }
  double largest() const { return std::max(most, -least); }
};

/// A game's values and rows, and the steps that improve them.
class Iteration {
 public:
  Iteration(const Game& game, Values values, Tolerance tolerance)
      : game_(game),
        nature_(game),
        discount_(game.discount.front()),
        noise_(rounding_noise(game.first_branch)),
        tolerance_(tolerance),
        rows_(game.size()),
        values_(std::move(values)),
        updated_(game.size()) {}

  /// Modified policy iteration. A constant added to all values is known in closed form, so only the
  /// spread of a sweep's changes has to vanish, and it does so as fast as the chain mixes, whatever
  /// the discount. Gives up as soon as that proves slow.
  bool converge_by_sweeps() {
    constexpr int max_rounds = 40, max_sweeps = 8, patience = 160;
    for (int round = 0; round < max_rounds; ++round) {
      const Changes changes = choose_rows();
      values_.swap(updated_);
      const double shift = changes.middle() * discount_ / (1 - discount_);
      const double goal = allowed_residual(shift);
      residual_ = changes.radius();
      if (residual_ <= goal && round > 0) {
        for (double& value : values_) value += shift;
        return true;
      }
      nature_.answer(rows_, values_, chain_);
      double radius = residual_, rate = 0;
      for (int sweeps = 0; sweeps < max_sweeps && radius > goal; ++sweeps) {
        const double before = std::exchange(radius, sweep_chain().radius());
        rate = radius / before;
      }
      if (round > 0 && radius * std::pow(rate, patience) > goal) break;
    }
    return false;
  }

  /// Policy iteration. Nature settles before the player moves again, since the two can chase each
  /// other for ever if they move at once. Early policies are evaluated only roughly.
  bool converge_by_policies() {
    double slack = infinity;
    for (std::size_t round = 0; round < 1000 + game_.size(); ++round) {
      residual_ = choose_rows().largest();
      const double goal = allowed_residual(0);
      if (residual_ <= goal) return true;
      if (game_.rows() > game_.size()) {
        look_ahead();
        slack = std::min(slack * 0.8, residual_ / 20);
      } else {
        slack = 0;
      }
      nature_.answer(rows_, values_, chain_);
      if (!nature_.settle(rows_, chain_, values_, std::max(slack, goal / 4))) break;
    }
    return false;
  }

  Solution greedy() && {
    allowed_residual(0);
    residual_ = choose_rows().largest();
    return std::move(*this).solution();
  }
  Solution solution() && { return {std::move(rows_), std::move(values_), residual_}; }

 private:
  /// The residual that proves the values, plus `shift`, good enough. Also rescales ties to them.
  double allowed_residual(double shift) {
    Changes range;
    for (const double value : values_) range.note(value + shift);
    const double scale = range.largest();
    const double error = std::min(tolerance_.absolute, tolerance_.relative * scale);
    tie_ = std::max(tie_share * (1 - discount_), 2 * noise_) * scale;
    return std::max(error * (1 - discount_), 4 * noise_ * scale);
  }

  /// A state's value after one more step. Its row changes only for a gain of more than `tie`.
  double choose_row(std::size_t state, double tie) {
    double best = -infinity;
    Index chosen = game_.first_row[state];
    for (Index row = chosen; row < game_.first_row[state + 1]; ++row) {
      const double value = nature_.worst(row, discount_, values_);
      chosen += (row - chosen) * (value > best + tie);
      best = std::max(best, value);
    }
    rows_[state] = chosen;
    return best;
  }

  Changes choose_rows() {
    Changes changes;
    for (std::size_t s = 0; s < values_.size(); ++s) {
      updated_[s] = choose_row(s, tie_);
      changes.note(updated_[s] - values_[s]);
    }
    return changes;
  }

  /// Updates in place, there and back, so that news crosses many states in one round.
  void look_ahead() {
    values_.swap(updated_);
    for (std::size_t s = 0; s < values_.size(); ++s) values_[s] = choose_row(s, 0);
    for (std::size_t s = values_.size(); s-- > 0;) values_[s] = choose_row(s, 0);
  }

  Changes sweep_chain() {
    Changes changes;
    for (std::size_t s = 0; s < values_.size(); ++s) {
      updated_[s] = chain_.reward[s] + chain_.future(s, values_);
      changes.note(updated_[s] - values_[s]);
    }
    values_.swap(updated_);
    return changes;
  }

  const Game& game_;
  Nature nature_;
  double discount_;
  double noise_;
  Tolerance tolerance_;
  std::vector<Index> rows_;
  Values values_;
  Values updated_;
  Chain chain_;
  double tie_ = 0;
  double residual_ = 0;
};

Solution solve_by_policies(const Game& game, const Values& guess, Tolerance tolerance) {
  const std::vector<Index> order = banded_order(game);
  const Game banded = renumbered(game, order);
  Values values(game.size());
  for (std::size_t s = 0; s < order.size(); ++s) values[s] = guess[order[s]];
  Iteration iteration(banded, std::move(values), tolerance);
  if (!iteration.converge_by_policies()) {
    throw BadInput("the values do not converge at discount {}; lower it", game.discount.front());
  }
  const Solution found = std::move(iteration).solution();
  Solution solution = found;
  for (std::size_t s = 0; s < order.size(); ++s) {
    solution.rows[order[s]] = found.rows[s] - banded.first_row[s] + game.first_row[order[s]];
    solution.values[order[s]] = found.values[s];
  }
  return solution;
}

}  // namespace

void check_solvable(const Game& game) {
  if (game.discount.front() > max_discount) {
    throw BadInput("discount {} is too near 1 for double precision; use at most {}",
                   game.discount.front(), max_discount);
  }
  check_rewards(game.reward);
  check_rewards(game.gain);
}

Solution solve_discounted(const Game& game, Tolerance tolerance) {
  check_solvable(game);
  Iteration iteration(game, Values(game.size()), tolerance);
  const bool converged = iteration.converge_by_sweeps();
  Solution solution = std::move(iteration).solution();
  if (converged) return solution;
  return solve_by_policies(game, solution.values, tolerance);
}

Solution greedy_solution(const Game& game, Values values) {
  return Iteration(game, std::move(values), {}).greedy();
}

}  // namespace xieta
