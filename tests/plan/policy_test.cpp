#include "plan/exact/policy.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "domain/error.hpp"
#include "tests/support/brute_force.hpp"

namespace xieta::test {
namespace {

Vector best_of_all_policies(const Model& model, double discount) {
  Vector best(model.size(), -HUGE_VAL);
  for_each_pick(std::vector(model.size(), model.symbols.inputs.size()), [&](const auto& pick) {
    const auto values = brute_force_values(model, {pick.begin(), pick.end()}, discount);
    for (State state : model.states()) best[state] = std::max(best[state], values[state].low);
  });
  return best;
}

void check_against_brute_force(const Model& model, double discount) {
  const Policy policy = optimal_policy(model, discount);
  const Vector best = best_of_all_policies(model, discount);
  const auto earned = brute_force_values(model, policy.inputs, discount);
  for (State state : model.states()) {
    CHECK(std::abs(policy.values[state] - best[state]) < 1e-9 / (1 - discount));
    CHECK(std::abs(earned[state].low - best[state]) < 1e-8 / (1 - discount));
  }
}

}  // namespace

TEST_CASE("the optimal policy is the best of all policies") {
  Random random(1);
  for (const double discount : {0.01, 0.5, 0.95, 0.9999}) {
    for (int trial = 0; trial < 30; ++trial) {
      check_against_brute_force(coarse_model(random, 1 + trial % 5, 2, 1 + trial % 3), discount);
    }
  }
}

TEST_CASE("the robust policy is the best against the worst of all vertices") {
  Random random(2);
  for (const double discount : {0.5, 0.95, 0.9999}) {
    for (int trial = 0; trial < 20; ++trial) {
      check_against_brute_force(coarse_model(random, 3, 2, 2 + trial % 2, true), discount);
    }
    check_against_brute_force(coarse_model(random, 1, 2, 8, true), discount);
  }
}

TEST_CASE("a game on which simultaneous policy iteration cycles is solved") {
  // Nature picks either branch of each row.
  const std::vector<std::size_t> next{0, 0, 2, 0, 0, 1, 1, 0, 0, 2, 0, 0};
  const Vector reward{9, 7, 7, 0, 8, 6, 7, 3, 2, 6, 0, 9};
  Model model{.symbols = numbered_symbols(2, 2), .bounds = std::vector(12, Interval{0, 1})};
  for (std::size_t b = 0; b < 12; ++b) {
    model.branches.push_back({Output(b % 2), State(next[b]), 0.5, reward[b]});
    if (b % 2 == 1) model.end_row();
  }

  std::vector<Vector> history{Vector(3)};
  while (history.size() < 20) {
    const auto worth = [&](std::size_t b) { return reward[b] + 0.9 * history.back()[next[b]]; };
    const auto worst = [&](std::size_t b) {
      return std::size_t{std::ranges::min(b, b + 1, {}, worth)};
    };
    Matrix weights(3, Vector(3));
    Vector earned(3);
    for (std::size_t s = 0; s < 3; ++s) {
      const std::size_t b = std::ranges::max(worst(4 * s), worst(4 * s + 2), {}, worth);
      weights[s][next[b]] = 0.9;
      earned[s] = reward[b];
    }
    history.push_back(dense_values(weights, earned));
  }
  CHECK(history[19] != history[18]);
  CHECK(std::ranges::count(history, history[19]) > 2);

  check_against_brute_force(model, 0.9);
}

TEST_CASE("large models that mix slowly or not at all satisfy the Bellman equation") {
  Random random(3);
  for (const std::size_t outputs : {1, 2}) {
    const Model model = coarse_model(random, 5000, 2, outputs);
    const double discount = 0.9999;
    const Policy policy = optimal_policy(model, discount);
    double worst = 0;
    for (State state : model.states()) {
      Vector worth(2);
      for (Input input : model.symbols.inputs.all()) {
        for (const Branch& b : model.row(state, input)) {
          worth[input] += b.probability * (b.reward + discount * policy.values[b.next]);
        }
      }
      worst = std::max({worst, std::abs(worth[policy.inputs[state]] - policy.values[state]),
                        std::max(worth[0], worth[1]) - policy.values[state]});
    }
    CHECK(worst < 1e-8);
  }
}

TEST_CASE("the policy does not depend on the unit of reward") {
  Random random(4);
  const Model model = coarse_model(random, 60, 3, 2);
  const Policy plain = optimal_policy(model, 0.999);
  for (const double unit : {1e-200, 1e-9, 1e12, 1e200}) {
    Model scaled = model;
    for (Branch& branch : scaled.branches) branch.reward *= unit;
    const Policy policy = optimal_policy(scaled, 0.999);
    CHECK(policy.inputs == plain.inputs);
    CHECK(policy.values[0] / unit == doctest::Approx(plain.values[0]).epsilon(1e-9));
  }
}

TEST_CASE("a ruinous state does not blur the choices in the others") {
  Random random(8);
  Model model = coarse_model(random, 60, 3, 2);
  for (Branch& branch : model.branches) branch.reward += random.unit();
  std::vector<Input> expected = optimal_policy(model, 0.95).inputs;
  for (int input = 0; input < 3; ++input) {
    model.branches.push_back({Output(0), State(60), 1, -1e9});
    model.end_row();
  }
  expected.emplace_back(0);
  CHECK(optimal_policy(model, 0.95).inputs == expected);
}

TEST_CASE("ties go to the first input that can be chosen") {
  Random random(5);
  Model model = coarse_model(random, 40, 3, 3);
  // Rewards that only restate a potential make every policy equally good.
  for (State state : model.states()) {
    for (std::size_t b = state * 9; b < state * 9 + 9; ++b) {
      model.branches[b].reward =
          std::sin(1.0 * state) - 0.95 * std::sin(1.0 * model.branches[b].next);
    }
  }
  const Symbols wider = united(model.symbols, {Alphabet<Input>({"a"}), {}});
  CHECK(optimal_policy(with_symbols(model, wider), 0.95).inputs == std::vector(40, Input(1)));
}

TEST_CASE("inputs that all but tie do not hold up convergence") {
  Random random(7);
  for (const double gap : {1e-8, 1e-10, 1e-12, 1e-14}) {
    Model model = coarse_model(random, 6, 2, 1);
    for (std::size_t b = 0; b < 12; b += 2) {
      model.branches[b + 1] = model.branches[b];
      model.branches[b + 1].reward += gap;
    }
    check_against_brute_force(model, 0.95);
  }
}

TEST_CASE("what double precision cannot solve is refused") {
  Random random(6);
  Model model = coarse_model(random, 3, 2, 1);
  CHECK_THROWS_AS(optimal_policy(model, 1 - 1e-13), BadInput);
  model.branches[0].reward = 1e308;
  CHECK_THROWS_AS(optimal_policy(model, 0.9), BadInput);
}

}  // namespace xieta::test
