#include "markov/sum_product.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "domain/error.hpp"
#include "tests/support/brute_force.hpp"

namespace xieta::test {
namespace {

/// The corners of each row, by branch.
std::vector<Matrix> corners_of(const Game& chain) {
  std::vector<Matrix> corners;
  for (Index s = 0; s < chain.size(); ++s) {
    std::vector<Interval> bounds;
    for (Index b = chain.first_branch[s]; b < chain.first_branch[s + 1]; ++b) {
      bounds.push_back({chain.low[b], chain.low[b] + chain.room[b]});
    }
    corners.push_back(vertices(bounds));
  }
  return corners;
}

/// Sums 2^30 terms of a precise chain by squaring. What is still growing by then is infinite.
Vector precise_limit(const Game& chain, const Vector& probabilities, const Gamble& gamble) {
  const std::size_t n = chain.size();
  Matrix power(n, Vector(n));
  for (Index s = 0; s < n; ++s) {
    for (Index b = chain.first_branch[s]; b < chain.first_branch[s + 1]; ++b) {
      power[s][chain.next[b]] += gamble.h[s] * probabilities[b];
    }
  }
  Vector sum = gamble.g;
  for (int doubling = 0; doubling < 30; ++doubling) {
    const Matrix half = std::exchange(power, Matrix(n, Vector(n)));
    const Vector first = sum;
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t k = 0; k < n; ++k) {
        sum[i] += half[i][k] * first[k];
        for (std::size_t j = 0; j < n; ++j) power[i][j] += half[i][k] * half[k][j];
      }
    }
  }
  for (double& value : sum) value = std::abs(value) > 3e4 ? value * HUGE_VAL : value;
  return sum;
}

std::vector<Interval> brute_force_limits(const Game& chain, const Gamble& gamble) {
  const std::vector<Matrix> corners = corners_of(chain);
  std::vector<std::size_t> counts(corners.size());
  std::ranges::transform(corners, counts.begin(), &Matrix::size);
  std::vector<Interval> extremes(chain.size(), {HUGE_VAL, -HUGE_VAL});
  for_each_pick(counts, [&](const auto& pick) {
    Vector probabilities;
    for (Index s = 0; s < chain.size(); ++s) {
      std::ranges::copy(corners[s][pick[s]], std::back_inserter(probabilities));
    }
    const Vector values = precise_limit(chain, probabilities, gamble);
    for (Index s = 0; s < chain.size(); ++s) {
      extremes[s] = {std::min(extremes[s].low, values[s]), std::max(extremes[s].high, values[s])};
    }
  });
  return extremes;
}

/// Lets the row's corner depend on the whole path so far.
double extreme_over_paths(const Game& chain, const std::vector<Matrix>& corners,
                          const Gamble& gamble, Index s, int terms, double sign) {
  if (terms == 0) return 0;
  Vector later;
  for (Index b = chain.first_branch[s]; b < chain.first_branch[s + 1]; ++b) {
    later.push_back(extreme_over_paths(chain, corners, gamble, chain.next[b], terms - 1, sign));
  }
  double most = -HUGE_VAL;
  for (const Vector& p : corners[s]) {
    most = std::max(most, sign * std::inner_product(p.begin(), p.end(), later.begin(), 0.0));
  }
  return gamble.g[s] + gamble.h[s] * sign * most;
}

/// Few sure branches, so that nature can often close a way altogether.
Game loose_chain(Random& random, std::size_t states, std::size_t width) {
  Model model = coarse_model(random, states, 1, width, true);
  for (Interval& bounds : model.bounds) {
    if (random.below(2)) bounds.low = 0;
    if (random.below(3) == 0) bounds.high = 1;
  }
  return as_game(model, 1);
}

Gamble any_gamble(Random& random, std::size_t states, const Vector& gs, const Vector& hs) {
  Gamble gamble;
  while (gamble.g.size() < states) {
    gamble.g.push_back(gs[random.below(gs.size())]);
    gamble.h.push_back(hs[random.below(hs.size())]);
  }
  return gamble;
}

/// The same credal sets, told by constraints alone.
Game as_constraints(const Game& chain) {
  Game game;
  for (Index s = 0; s < chain.size(); ++s) {
    auto& constraints = game.constraints.emplace_back();
    for (Index i = 0, b = chain.first_branch[s]; i < chain.width(s); ++i, ++b) {
      game.add_branch(chain.next[b], {0, 1}, 0);
      constraints.push_back({Vector(chain.width(s)), 3 * (chain.low[b] + chain.room[b])});
      constraints.back().coefficients[i] = 3;
      constraints.push_back({Vector(chain.width(s), 1), 1 - chain.low[b]});
      constraints.back().coefficients[i] = 0;
    }
    game.end_row();
    game.end_state(1);
  }
  return game;
}

void check_same(double found, double expected) {
  INFO(found, " against ", expected);
  CHECK((found == expected || std::abs(found - expected) < 1e-6));
}

void check_limits(const Game& chain, const Gamble& gamble, const std::vector<Interval>& expected) {
  const Limits found = limits(chain, gamble);
  for (const auto end : {&Interval::low, &Interval::high}) {
    Vector matrix;
    for (const Interval& pair : found.probabilities) matrix.push_back(pair.*end);
    const Vector attained = precise_limit(chain, matrix, gamble);
    for (Index s = 0; s < chain.size(); ++s) {
      check_same(found.expectations[s].*end, expected[s].*end);
      check_same(attained[s], expected[s].*end);
    }
  }
}

/// From state s > 0, down with a chance within `down`, and otherwise up; the top state stays.
Game walk(std::size_t states, Interval down) {
  Game chain;
  for (std::size_t s = 0; s < states; ++s) {
    chain.add_branch(s > 0 ? s - 1 : 0, down, 0);
    chain.add_branch(std::min(s + 1, states - 1), {1 - down.high, 1 - down.low}, 0);
    chain.end_row();
    chain.end_state(1);
  }
  return chain;
}

Gamble time_to_bottom(std::size_t states) {
  std::vector<bool> bottom(states);
  bottom[0] = true;
  return hitting_time(bottom);
}

}  // namespace

TEST_CASE("limits are the extremes over all vertices, and their matrices attain them") {
  const std::vector<std::pair<Vector, Vector>> kinds{{{-2, 0, 1}, {0, 0.5, 0.875}},
                                                     {{0, 0, 1}, {0, 1, 1, 1}},
                                                     {{0, 1, 2}, {0, 0.5, 1, 1}},
                                                     {{0, 0, -1}, {0, 0.5, 1, 1, 1}}};
  Random random(1);
  int half_infinite = 0;
  for (int trial = 0; trial < 400; ++trial) {
    CAPTURE(trial);
    const std::size_t width = 2 + trial % 3 / 2, states = width == 2 ? 4 : 3;
    const Game chain = loose_chain(random, states, width);
    const Gamble gamble =
        any_gamble(random, states, kinds[trial % 4].first, kinds[trial % 4].second);
    REQUIRE(has_limit(gamble));
    const std::vector<Interval> expected = brute_force_limits(chain, gamble);
    check_limits(chain, gamble, expected);
    check_limits(as_constraints(chain), gamble, expected);
    half_infinite += std::isinf(expected[0].low) != std::isinf(expected[0].high);
  }
  CHECK(half_infinite > 10);
}

TEST_CASE("the chance of reaching a target in safety is the extreme over all vertices") {
  Random random(3);
  for (int trial = 0; trial < 150; ++trial) {
    CAPTURE(trial);
    const Game chain = loose_chain(random, 5, 2);
    const Gamble gamble =
        until({true, false, false, false, false}, {false, trial % 2 == 0, false, false, false});
    const std::vector<Interval> expected = brute_force_limits(chain, gamble);
    check_limits(chain, gamble, expected);
    check_limits(as_constraints(chain), gamble, expected);
  }
}

TEST_CASE("what is sure to happen has chance 1, however long it takes") {
  std::vector<bool> bottom(200);
  bottom[0] = true;
  const Limits found = limits(walk(200, {0.2, 0.3}), until(bottom, std::vector<bool>(200)));
  CHECK(found.expectations.back().low == 1);
  CHECK(found.expectations.back().high == 1);
}

TEST_CASE("finitely many terms give the extremes over all processes") {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const Game chain = loose_chain(random, 4, 3);
    const Gamble gamble = any_gamble(random, 4, {-1, 0, 2}, {0, 0.5, 1, 2});
    const int terms = trial % 5;
    for (const Game& stated : {chain, as_constraints(chain)}) {
      const Interval found = expectations(stated, gamble, terms)[0];
      check_same(found.low, extreme_over_paths(chain, corners_of(chain), gamble, 0, terms, -1));
      check_same(found.high, extreme_over_paths(chain, corners_of(chain), gamble, 0, terms, 1));
    }
  }
}

TEST_CASE("long walks have their closed-form hitting times") {
  const Interval fair = limits(walk(5000, {0.5, 1}), time_to_bottom(5000)).expectations.back();
  CHECK(fair.low == doctest::Approx(4999).epsilon(1e-9));
  CHECK(fair.high == doctest::Approx(4999.0 * 5000).epsilon(1e-7));
  // Most chains of this set would take some 4^5000 steps.
  const Interval free = limits(walk(5000, {0, 0.6}), time_to_bottom(5000)).expectations[1];
  CHECK(free.low == doctest::Approx(5).epsilon(1e-9));
  CHECK(free.high == HUGE_VAL);
}

TEST_CASE("an answer beyond double precision is refused") {
  CHECK_THROWS_AS(limits(walk(200, {0.2, 0.3}), time_to_bottom(200)), BadInput);
  CHECK_THROWS_AS(expectations(walk(2, {0.5, 0.5}), {{1, -2}, {4, 9}}, 2000), BadInput);
}

}  // namespace xieta::test
