#include "markov/occupation.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "domain/error.hpp"
#include "tests/support/brute_force.hpp"

namespace xieta::test {
namespace {

/// Problem 8: the least values that are at least every row's reward plus discounted future.
/// They are raised by `lift`, since columns cannot be negative.
Values solve_problem_8(const Game& game, double discount, double lift) {
  LinearProgram program{.columns = std::vector(game.size(), LinearProgram::Column{-1})};
  for (Index s = 0; s < game.size(); ++s) {
    for (Index row = game.first_row[s]; row < game.first_row[s + 1]; ++row) {
      program.rows.push_back(
          {LinearProgram::Relation::at_most, -game.reward[row] - lift * (1 - discount)});
      program.columns[s].entries.push_back({row, -1});
      for (Index b = game.first_branch[row]; b < game.first_branch[row + 1]; ++b) {
        program.columns[game.next[b]].entries.push_back({row, discount * game.low[b]});
      }
    }
  }
  Values values = maximise(program).value().columns;
  for (double& value : values) value -= lift;
  return values;
}

}  // namespace

TEST_CASE("Problem 8, its dual Problem 9 and policy iteration agree") {
  Random random(1);
  for (const double discount : {0.5, 0.95, 0.999}) {
    for (int trial = 0; trial < 40; ++trial) {
      const Game game = as_game(coarse_model(random, 1 + trial, 3, 1 + trial % 4), discount);
      const Solution iterated = solve_discounted(game), by_lp = solve_by_lp(game);
      const Values primal = solve_problem_8(game, discount, 1 / (1 - discount));
      CHECK(by_lp.rows == iterated.rows);
      for (Index s = 0; s < game.size(); ++s) {
        CHECK(by_lp.values[s] == doctest::Approx(iterated.values[s]).epsilon(1e-8));
        CHECK(primal[s] == doctest::Approx(iterated.values[s]).epsilon(1e-7));
      }

      // From one start, and with no starting basis, the occupation measure earns that start's
      // value.
      Values start(game.size());
      start[0] = 1;
      const Values visits = maximise(occupation_program(game, start, 1)).value().columns;
      CHECK(std::inner_product(visits.begin(), visits.end(), game.reward.begin(), 0.0) ==
            doctest::Approx(iterated.values[0]).epsilon(1e-7));
    }
  }
}

TEST_CASE("a budget row can be added to the occupation program") {
  Game game;
  for (const double reward : {0, 1}) {
    game.add_branch(0, 1, reward);
    game.end_row();
  }
  game.end_state(0.9);
  LinearProgram program = occupation_program(game, {1}, 1);
  program.basis = {0};
  program.rows.push_back({LinearProgram::Relation::at_most, 3});
  program.columns[1].entries.push_back({1, 1});
  const Optimum optimum = maximise(program).value();
  CHECK(optimum.columns[0] == doctest::Approx(7));
  CHECK(optimum.prices[1] == doctest::Approx(1));
  program.rows[1].bound = -1;
  CHECK_FALSE(maximise(program));
}

TEST_CASE("the LP is right or refuses, whatever the discount and the unit of reward") {
  Random random(2);
  int solved = 0;
  for (const double discount : {0.999, 0.99999, 0.9999999}) {
    for (const double unit : {0.0, 1e-20, 1.0, 1e20}) {
      Game game = as_game(coarse_model(random, 100, 2, 3), discount);
      for (double& reward : game.reward) reward *= unit;
      const double expected = solve_discounted(game).values[0];
      try {
        const double found = solve_by_lp(game).values[0];
        CHECK(std::abs(found - expected) <= 2e-6 * std::abs(expected));
        ++solved;
      } catch (const BadInput&) {
        CHECK(discount > 0.999);
      }
    }
  }
  CHECK(solved >= 4);
}

TEST_CASE("the LP is right on a slippery torus, where lp_solve's first prices are rough") {
  constexpr std::size_t side = 64, states = side * side;
  constexpr std::size_t moves[] = {1, side, states - 1, states - side};
  Random random(4);
  Game game;
  for (std::size_t s = 0; s < states; ++s) {
    for (std::size_t heading = 0; heading < 4; ++heading) {
      const double reward = random.unit();
      for (const std::size_t turn : {0, 1, 3}) {
        game.add_branch((s + moves[(heading + turn) % 4]) % states, turn == 0 ? 0.8 : 0.1, reward);
      }
      game.end_row();
    }
    game.end_state(0.999);
  }
  const Solution iterated = solve_discounted(game), by_lp = solve_by_lp(game);
  CHECK(by_lp.rows == iterated.rows);
  CHECK(by_lp.values[0] == doctest::Approx(iterated.values[0]).epsilon(1e-9));
}

TEST_CASE("the LP refuses intervals, and a model that it cannot finish") {
  Random random(3);
  CHECK_THROWS_AS(solve_by_lp(as_game(coarse_model(random, 3, 2, 2, true), 0.9)), BadInput);
  CHECK_THROWS_WITH(solve_by_lp(as_game(coarse_model(random, 30'000, 2, 4), 0.9)),
                    doctest::Contains("use --solver auto"));
}

}  // namespace xieta::test
