#include "markov/discounted.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "markov/nature.hpp"
#include "tests/support/brute_force.hpp"

namespace xieta::test {
namespace {

/// Rows of uneven number, whose successors lie within `reach` on a ring. The first branch takes a
/// share `certainty` of the probability before the rest is divided. A `common` width of 0 makes
/// the widths uneven too.
Game ragged_game(Random& random, std::size_t states, std::size_t reach, double certainty,
                 double margin, double discount, std::size_t common = 0) {
  Game game;
  for (std::size_t s = 0; s < states; ++s) {
    for (std::size_t rows = 1 + random.below(3); rows > 0; --rows) {
      const std::size_t width = common > 0 ? common : 1 + random.below(certainty == 1 ? 1 : 10);
      for (std::size_t i = 0; i < width; ++i) {
        const std::size_t next = (s + (states - 1) * reach + random.below(2 * reach + 1)) % states;
        const double p = (1 - certainty) / width + (i == 0 ? certainty : 0);
        const double reward = random.unit() - 0.5;
        margin == 0 ? game.add_branch(next, p, reward)
                    : game.add_branch(next, {std::max(0.0, p - margin), p + margin}, reward);
      }
      game.end_row();
    }
    game.end_state(discount);
  }
  return game;
}

void check_bellman_equation(const Game& game, const Solution& solution) {
  const double discount = game.discount.front();
  const Values later = one_step_more(game, solution.values);
  Nature nature(game);
  double residual = 0, regret = 0;
  for (Index s = 0; s < game.size(); ++s) {
    residual = std::max(residual, std::abs(later[s] - solution.values[s]));
    regret = std::max(regret, later[s] - nature.worst(solution.rows[s], discount, solution.values));
  }
  const double step = largest_magnitude(solution.values) * (1 - discount);
  CHECK(residual < 1e-9 * step);
  CHECK(regret < 1e-8 * step);
}

}  // namespace

TEST_CASE("the kernel finds the worst vertex of a row of any width") {
  Random random(1);
  for (std::size_t trial = 0; trial < 44; ++trial) {
    const Model model = coarse_model(random, 1, 1, 1 + trial % 11, true);
    const Game game = as_game(model, 0.5);
    CHECK(Nature(game).worst(0, 0.5, {4}) - 2 ==
          doctest::Approx(brute_force_values(model, {Input(0)}, 0)[0].low));
  }
}

TEST_CASE("games of every shape satisfy the Bellman equation in full") {
  Random random(2);
  for (const std::size_t reach : {1, 4, 30, 1000}) {
    for (const double certainty : {0.0, 0.999, 1.0}) {
      for (const double margin : {0.0, 0.1}) {
        for (const double discount : {0.9, 0.9999}) {
          INFO(reach, " ", certainty, " ", margin, " ", discount);
          const Game game = ragged_game(random, 501, reach, certainty, margin, discount);
          check_bellman_equation(game, solve_discounted(game));
        }
      }
    }
  }
}

TEST_CASE("rows of one width satisfy it too, whatever the width") {
  Random random(3);
  for (std::size_t width = 1; width <= 9; ++width) {
    for (const std::size_t reach : {2, 1000}) {
      INFO(width, " ", reach);
      const Game game = ragged_game(random, 301, reach, 0.5, 0, 0.99, width);
      check_bellman_equation(game, solve_discounted(game));
    }
  }
}

TEST_CASE("rewards beyond the range of single precision are solved as well as others") {
  Random random(4);
  for (const double scale : {1e-200, 1e200}) {
    Game game = ragged_game(random, 501, 1000, 0, 0, 0.9);
    for (double& reward : game.reward) reward *= scale;
    check_bellman_equation(game, solve_discounted(game));
  }
}

TEST_CASE("a solution does not depend on the number of threads") {
  Random random(5);
  for (const std::size_t reach : {1, 10'000}) {
    for (const double margin : {0.0, 0.1}) {
      const Game game = ragged_game(random, 17'001, reach, 0.5, margin, 0.9, 3);
      const Solution alone = solve_discounted(game), shared = solve_discounted(game, {}, 3);
      check_bellman_equation(game, shared);
      CHECK(alone.values == shared.values);
      CHECK(alone.rows == shared.rows);
    }
  }
}

}  // namespace xieta::test
