#include "plan/plan.hpp"

#include <doctest/doctest.h>

#include "plan/exact/closed_loop.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

Node after(const Controller& controller, Node node, Step step) {
  const auto& [inputs, outputs] = controller.symbols;
  return controller.overrides[(node * inputs.size() + step.input) * outputs.size() + step.output];
}

/// Input 2 flips a hidden switch. The others pay if they match it, and hint at it faintly.
Model hidden_switch() {
  Model model = make_plant(numbered_symbols(3, 2), 2, [](std::size_t state, std::size_t input) {
    const State next(input == 2 ? 1 - state : state);
    const double reward = input == state ? 1 : 0, hint = state == 0 ? 0.999 : 0.001;
    if (input == 2) return std::vector<Branch>{{Output(0), next, 1, -1}};
    return std::vector<Branch>{{Output(0), next, hint, reward},
                               {Output(1), next, 1 - hint, reward}};
  });
  model.start = {{State(0), 0.5}, {State(1), 0.5}};
  return model;
}

}  // namespace

TEST_CASE("after any overrides, a controller for a tracked model sends what is best there") {
  Random random(1);
  for (int round = 0; round < 30; ++round) {
    const Model model = coarse_model(random, 6, 3, 2);
    const Task task(model.symbols, 0.9);
    const Design plain = design_controller(model, task, {.tolerance = 0}, {});
    const Controller controller = with_overrides(plain, model, task, {}, true).controller;
    const Policy best = optimal_policy(model, 0.9);
    State state;
    Node node;
    for (int t = 0; t < 50; ++t) {
      REQUIRE(controller.inputs[node] == best.inputs[state]);
      const Input sent(random.below(3));
      const Branch& taken = random.pick(model.row(state, sent));
      node = after(controller, node, {sent, taken.output});
      state = taken.next;
    }
  }
}

TEST_CASE("with a hidden model, a controller allows for what an override did to the plant") {
  const Model model = hidden_switch();
  const Task task(model.symbols, 0.9);
  const Design plain = design_controller(model, task, {}, {});
  const Controller controller = with_overrides(plain, model, task, {}, true).controller;
  for (const std::size_t seen : {0, 1}) {
    Node node;
    for (int t = 0; t < 5; ++t) node = controller.next(node, Output(seen));
    CHECK(controller.inputs[node] == seen);
    CHECK(controller.inputs[after(controller, node, {Input(2), Output(0)})] == 1 - seen);
  }
}

TEST_CASE("a shrunken controller keeps its value, and keeps the rules after any override") {
  Random random(2);
  // Never 2; not 1 after 2; hold 0 for three steps.
  const StepSet after_2{{false, false, true}, {true, true}};
  const std::vector<Prohibition> rules{{"never", {false, false, true}},
                                       {"after", {false, true, false}, after_2},
                                       {"hold", {true, false, false}, std::nullopt, 3}};
  for (int round = 0; round < 20; ++round) {
    const Model model = coarse_model(random, 6, 3, 2);
    const Task task =
        with_rules(Task(model.symbols, 0.9), model.symbols, {{}, rules}, {true, true, true});
    const Design plain = design_controller(model, task, {.tolerance = 0.3}, {});
    const Controller controller =
        with_overrides(plain, model, task, rules, round % 2 == 0).controller;
    CHECK(controller_value(model, controller, 0.9) == doctest::Approx(plain.value));
    Node node;
    std::size_t previous = 1, run = 0;
    for (int t = 0; t < 300; ++t) {
      const Input own = controller.inputs[node];
      REQUIRE(own != 2);
      if (previous == 2 || (previous == 0 && run < 3)) REQUIRE(own == 0);
      const Input sent = random.unit() < 0.3 ? Input(random.below(3)) : own;
      node = after(controller, node, {sent, Output(random.below(2))});
      run = sent == previous ? run + 1 : 1;
      previous = sent;
    }
  }
}

}  // namespace xieta::test
