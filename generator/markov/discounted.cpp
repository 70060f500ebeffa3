#include "markov/discounted.hpp"

#include <algorithm>
#include <utility>

#include "domain/error.hpp"
#include "markov/iteration.hpp"
#include "markov/large_vector.hpp"

namespace xieta {
namespace {

/// Nearer to 1 than this, rounding alone could spoil the sixth digit of a value.
constexpr double max_discount = 1 - 1e-8;
constexpr std::size_t narrow_band = 16;

std::pair<bool, Solution> try_sweeps(const Game& game, Tolerance tolerance, unsigned threads) {
  Iteration iteration(game, large_vector(game.size()), tolerance, threads);
  const bool converged = iteration.converge_by_sweeps();
  return {converged, std::move(iteration).solution()};
}

/// The best state that has a way out. Walks head for it, so news spreads from it.
Index most_attractive(const Game& game, const Values& values) {
  Index best = 0;
  for (Index s = 1; s < game.size(); ++s) {
    const auto leaves = [&](Index next) { return next != s; };
    if (values[s] > values[best] && std::ranges::any_of(game.successors(s), leaves)) best = s;
  }
  return best;
}

Solution solve_by_policies(const Game& game, std::span<const Index> order, const Values& guess,
                           Tolerance tolerance, unsigned threads) {
  const Game banded = renumbered(game, order);
  Values values = large_vector(game.size());
  for (std::size_t s = 0; s < order.size(); ++s) values[s] = guess[order[s]];
  Iteration iteration(banded, std::move(values), tolerance, threads);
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

Solution solve_discounted(const Game& game, Tolerance tolerance, unsigned threads) {
  if (game.discount.front() > max_discount) {
    throw BadInput("discount {} is too near 1 for double precision; use at most {}",
                   game.discount.front(), max_discount);
  }
  check_rewards(game.reward);
  check_rewards(game.gain);
  // The incomplete factors of a narrow band are nearly exact, and nothing mixes more slowly.
  if (const std::vector<Index> order = banded_order(game, 0, narrow_band); !order.empty()) {
    return solve_by_policies(game, order, Values(game.size()), tolerance, threads);
  }
  auto [converged, solution] = try_sweeps(game, tolerance, threads);
  if (converged) return std::move(solution);
  return solve_by_policies(game, banded_order(game, most_attractive(game, solution.values)),
                           solution.values, tolerance, threads);
}

Solution greedy_solution(const Game& game, Values values) {
  Iteration iteration(game, std::move(values), {}, 1);
  iteration.choose_rows();
  return std::move(iteration).solution();
}

}  // namespace xieta
