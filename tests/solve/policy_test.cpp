#include "solve/policy.hpp"

#include <doctest/doctest.h>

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

TEST_CASE("what double precision cannot solve is refused") {
  Random random(6);
  Model model = coarse_model(random, 3, 2, 1);
  CHECK_THROWS_AS(optimal_policy(model, 1 - 1e-13), BadInput);
  model.branches[0].reward = 1e308;
  CHECK_THROWS_AS(optimal_policy(model, 0.9), BadInput);
}

}  // namespace xieta::test
