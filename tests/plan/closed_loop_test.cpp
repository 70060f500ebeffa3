#include "plan/exact/closed_loop.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <set>

#include "domain/error.hpp"
#include "markov/loop.hpp"
#include "tests/support/brute_force.hpp"

namespace xieta::test {
namespace {

Controller any_controller(Random& random, const Symbols& symbols, std::size_t nodes) {
  Controller controller{symbols};
  while (controller.size() < nodes) {
    controller.inputs.emplace_back(random.below(symbols.inputs.size()));
  }
  controller.edges.resize(nodes * symbols.outputs.size());
  for (Node& edge : controller.edges) edge = Node(random.below(nodes));
  return controller;
}

/// Follows the set of pairs that the loop can be in.
bool sends_one_sequence(const Model& model, const Controller& controller) {
  std::set<std::pair<State, Node>> now{{State(0), Node(0)}};
  for (int step = 0; step < 100; ++step) {
    const Input input = controller.inputs[now.begin()->second];
    decltype(now) later;
    for (const auto& [state, node] : now) {
      if (controller.inputs[node] != input) return false;
      for (const Branch& b : model.row(state, input)) {
        if (b.probability > 0) later.emplace(b.next, controller.next(node, b.output));
      }
    }
    now = later;
  }
  return true;
}

}  // namespace

TEST_CASE("a controller's value solves the dense equations of the closed loop") {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const double discount = trial % 2 ? 0.95 : 0.9999;
    Model model = coarse_model(random, 8, 2, 1 + trial % 3);
    model.start = {{State(3), 0.25}, {State(1), 0.75}};
    const Controller controller = any_controller(random, model.symbols, 6);
    Matrix weights(48, Vector(48));
    Vector reward(48);
    for (Node node : controller.nodes()) {
      for (State state : model.states()) {
        for (const Branch& b : model.row(state, controller.inputs[node])) {
          weights[node * 8 + state][controller.next(node, b.output) * 8 + b.next] +=
              discount * b.probability;
          reward[node * 8 + state] += b.probability * b.reward;
        }
      }
    }
    const Vector values = dense_values(weights, reward);
    CHECK(controller_value(model, controller, discount) ==
          doctest::Approx(0.25 * values[3] + 0.75 * values[1]).epsilon(1e-9));
  }
}

TEST_CASE("a long cycle has its closed-form value") {
  const std::size_t length = 3000;
  Model model{.symbols = numbered_symbols(1, 1), .start = {{State(0), 1}}};
  for (std::size_t s = 0; s < length; ++s) {
    model.branches.push_back({Output(0), State((s + 7) % length), 1, s == 0 ? 1.0 : 0.0});
    model.end_row();
  }
  CHECK(controller_value(model, {model.symbols, {Input(0)}, {Node(0)}}, 0.9999) ==
        doctest::Approx(1 / (1 - std::pow(0.9999, length))).epsilon(1e-10));
}

TEST_CASE("the bounds on a constant controller's value are the extremes over all vertices") {
  Random random(2);
  for (int trial = 0; trial < 20; ++trial) {
    const Model model = coarse_model(random, 3, 1, 3, true);
    const Interval bounds = value_bounds(model, any_controller(random, model.symbols, 3), 0.9);
    const Interval expected = brute_force_values(model, std::vector(3, Input(0)), 0.9)[0];
    CHECK(bounds.low == doctest::Approx(expected.low).epsilon(1e-9));
    CHECK(bounds.high == doctest::Approx(expected.high).epsilon(1e-9));
  }
}

TEST_CASE("a loop is open when all its paths send the same inputs") {
  Random random(3);
  int open = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Model model = coarse_model(random, 2, 2, 2);
    const Controller controller = any_controller(random, model.symbols, 3);
    CHECK(is_open_loop(model, controller) == sends_one_sequence(model, controller));
    open += is_open_loop(model, controller);
  }
  CHECK(open > 40);
  CHECK(open < 360);
}

TEST_CASE("a loop that reaches an unknown input is refused") {
  Random random(4);
  const Model model = with_symbols(coarse_model(random, 2, 1, 1), numbered_symbols(2, 1));
  CHECK_THROWS_AS(controller_value(model, {model.symbols, {Input(1)}, {Node(0)}}, 0.9), BadInput);
}

}  // namespace xieta::test
