#include "markov/sum_product.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "domain/error.hpp"
#include "markov/nature.hpp"
#include "markov/qualitative.hpp"

namespace xieta {
namespace {

/// In visits to branches: a few minutes' work.
constexpr double max_work = 2e10;
constexpr double work_of_one_lp = 5000;
/// Rounding errors add up over a walk's steps. Past this many they could spoil the sixth digit.
constexpr double max_expected_steps = 2e9;

Game with_gamble(Game chain, const Gamble& gamble) {
  std::ranges::copy(gamble.g, chain.reward.begin());
  chain.discount = gamble.h;
  chain.spare.resize(chain.rows());
  chain.room.resize(chain.next.size());
  chain.gain.assign(chain.next.size(), 0);
  return chain;
}

std::vector<Interval> paired(const Values& low, const Values& high) {
  std::vector<Interval> pairs(low.size());
  for (std::size_t i = 0; i < low.size(); ++i) pairs[i] = {low[i], high[i]};
  return pairs;
}

Values opposite(Values values) {
  for (double& value : values) value = 0 - value;  // never -0
  return values;
}

Values lower_expectations(const Game& game, std::uint64_t terms) {
  Values values(game.size());
  for (; terms > 0; --terms) {
    Values later = one_step_more(game, values);
    if (!std::isfinite(largest_magnitude(later))) {
      throw BadInput("the values overflow; take fewer steps, or scale g or h down");
    }
    if (later == values) break;
    values = std::move(later);
  }
  return values;
}

/// Whether walks end soon enough for the chain's values to be trusted.
bool is_well_conditioned(Chain chain) {
  std::ranges::fill(chain.reward, 1);
  Values steps(chain.size());
  return ChainSolver(chain).solve(steps, 0.01) && largest_magnitude(steps) <= max_expected_steps;
}

struct Limit {
  Values values;
  Values probabilities;
};

Limit lower_limit(Game game) {
  const bool losses = std::ranges::min(game.reward) < 0;
  auto [fates, probabilities] = decide_on_graph(game);
  std::vector<Index> rows(game.size());
  std::iota(rows.begin(), rows.end(), 0);
  Chain chain{game.first_branch, game.next, probabilities};
  for (const Index s : rows) {
    if (fates[s] != Fate::finite) game.reward[s] = game.discount[s] = 0;
    if (fates[s] == Fate::sure) game.reward[s] = losses ? -1 : 1;
    chain.reward.push_back(game.reward[s]);
    for (Index b = chain.starts[s]; b < chain.starts[s + 1]; ++b) {
      chain.weight[b] *= game.discount[s];
      if (game.discount[s] > 0 && fates[game.next[b]] == Fate::infinite) game.room[b] = 0;
    }
  }
  Values values(game.size());
  ChainSolver solver(chain);
  if (!Nature(game).settle(rows, chain, solver, values, 0) || !is_well_conditioned(chain)) {
    throw BadInput(
        "the limit is beyond double precision, as walks can last over {:g} steps; ask about a "
        "number of steps instead",
        max_expected_steps);
  }
  for (const Index s : rows) {
    if (game.discount[s] == 0) values[s] = game.reward[s];
    if (fates[s] == Fate::infinite) values[s] = losses ? -HUGE_VAL : HUGE_VAL;
    for (Index b = chain.starts[s]; game.discount[s] > 0 && b < chain.starts[s + 1]; ++b) {
      probabilities[b] = chain.weight[b] / game.discount[s];
    }
  }
  return {std::move(values), std::move(probabilities)};
}

}  // namespace

Gamble hitting_time(const std::vector<bool>& targets) {
  Values elsewhere(targets.size());
  for (std::size_t s = 0; s < targets.size(); ++s) elsewhere[s] = !targets[s];
  return {elsewhere, elsewhere};
}

Gamble until(const std::vector<bool>& targets, const std::vector<bool>& avoided) {
  Gamble gamble;
  for (std::size_t s = 0; s < targets.size(); ++s) {
    gamble.g.push_back(targets[s]);
    gamble.h.push_back(!targets[s] && !avoided[s]);
  }
  return gamble;
}

std::vector<Interval> expectations(const Game& chain, const Gamble& gamble, std::uint64_t terms) {
  double work = chain.next.size();
  for (Index row = 0; row < chain.rows(); ++row) work += chain.is_constrained(row) * work_of_one_lp;
  if (work * terms > max_work) {
    throw BadInput("that many steps would take too long; ask for the limit, or for at most {:.0f}",
                   std::floor(max_work / work) - 1);
  }
  const Game game = with_gamble(chain, gamble);
  return paired(lower_expectations(game, terms),
                opposite(lower_expectations(negated(game), terms)));
}

bool has_limit(const Gamble& gamble) {
  const double most_h = std::ranges::max(gamble.h);
  const auto [least_g, most_g] = std::ranges::minmax(gamble.g);
  return most_h < 1 || (most_h == 1 && (least_g >= 0 || most_g <= 0));
}

Limits limits(const Game& chain, const Gamble& gamble) {
  check_rewards(gamble.g);
  const std::vector<Index> order = banded_order(chain);
  const Game game = renumbered(with_gamble(chain, gamble), order);
  const Limit lower = lower_limit(game), upper = lower_limit(negated(game));
  Limits result;
  for (const Index s : places_in(order)) {
    result.expectations.push_back({lower.values[s], 0 - upper.values[s]});
    for (Index b = game.first_branch[s]; b < game.first_branch[s + 1]; ++b) {
      result.probabilities.push_back({lower.probabilities[b], upper.probabilities[b]});
    }
  }
  return result;
}

}  // namespace xieta
