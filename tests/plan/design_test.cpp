#include "plan/design.hpp"

#include <doctest/doctest.h>

#include <bit>

#include <cmath>

#include "domain/error.hpp"
#include "domain/table_layout.hpp"
#include "learn/learn.hpp"
#include "markov/simulation.hpp"
#include "plan/exact/closed_loop.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

/// Kaelbling, Littman and Cassandra's tiger: listen (input 0), or open one of two doors.
Model tiger() {
  Model model = make_plant(numbered_symbols(3, 2), 2, [](std::size_t side, std::size_t x) {
    if (x == 0) {
      return std::vector<Branch>{{Output(side), State(side), 0.85, -1},
                                 {Output(1 - side), State(side), 0.15, -1}};
    }
    const double reward = x - 1 == side ? -100 : 10;
    std::vector<Branch> row;
    for (std::size_t i = 0; i < 4; ++i) row.push_back({Output(i / 2), State(i % 2), 0.25, reward});
    return row;
  });
  model.start = {{State(0), 0.5}, {State(1), 0.5}};
  return model;
}

/// Listening until one side leads by two, which is the best rule. Solved by hand for a tiger on the
/// side that is heard with chance p.
double tiger_value(double beta) {
  constexpr double p = 0.85, q = 0.15;
  const double ends = beta * beta * (p * p + q * q), repeats = beta * beta * 2 * p * q;
  return (-1 - beta + beta * beta * (10 * p * p - 100 * q * q)) / (1 - repeats - beta * ends);
}

Model random_hidden_plant(Random& random, std::size_t states) {
  return make_plant(numbered_symbols(2, 2), states, [&](std::size_t, std::size_t) {
    const double p = 0.1 + 0.8 * random.unit();
    const std::size_t next = random.below(states);
    return std::vector<Branch>{
        {Output(random.below(2)), State(next), p, random.unit()},
        {Output(random.below(2)), State((next + 1) % states), 1 - p, random.unit()}};
  });
}

/// The best of all controllers of this size. With `deaf`, of those that ignore the outputs.
double best_by_brute_force(const Model& model, std::size_t nodes, bool deaf) {
  std::vector<std::size_t> counts(nodes, 2);
  counts.resize((deaf ? 2 : 3) * nodes, nodes);
  double best = -HUGE_VAL;
  for_each_pick(counts, [&](const std::vector<std::size_t>& pick) {
    Controller controller{model.symbols};
    for (std::size_t node = 0; node < nodes; ++node) {
      controller.inputs.emplace_back(pick[node]);
      controller.edges.emplace_back(pick[nodes + node]);
      controller.edges.emplace_back(pick[(deaf ? 1 : 2) * nodes + node]);
    }
    best = std::max(best, controller_value(model, controller, 0.9));
  });
  return best;
}

Design design(const Model& model, const DesignOptions& options = {}, double discount = 0.9) {
  return design_controller(model, Task(model.symbols, discount), options, {});
}

}  // namespace

TEST_CASE("the tiger gets its known best controller") {
  const Design found = design(tiger(), {}, 0.95);
  CHECK(found.value == doctest::Approx(tiger_value(0.95)).epsilon(1e-6));
  CHECK(found.controller.size() == 5);
  CHECK_FALSE(found.open_loop);
}

TEST_CASE("statistics/searches come within a percent of brute force on small hidden plants") {
  Random random(4);
  double small = 0, small_best = 0;
  for (int trial = 0; trial < 12; ++trial) {
    CAPTURE(trial);
    const Model plant = random_hidden_plant(random, 3 + trial % 3);
    CHECK(design(plant, {.tolerance = 0}).value >= best_by_brute_force(plant, 3, false) - 1e-3);

    const Design limited = design(plant, {.max_states = 2});
    CHECK(limited.controller.size() <= 2);
    small += limited.value;
    small_best += best_by_brute_force(plant, 2, false);

    const Design deaf = design(plant, {.open_loop = true});
    CHECK(deaf.open_loop);
    CHECK(deaf.value >= best_by_brute_force(plant, 3, true) - 0.01);
    CHECK(*deaf.closed_loop_value >= limited.value - 1e-3);
  }
  CHECK(small == doctest::Approx(small_best).epsilon(0.01));
}

TEST_CASE("a size limit finds a rhythm that no smaller controller hints at") {
  // Input 1 pays only after three steps of input 0, and otherwise costs much. The output says
  // nothing.
  Model model = make_plant(numbered_symbols(2, 1), 7, [](std::size_t rested, std::size_t x) {
    if (x == 0)
      return std::vector<Branch>{{Output(0), State(std::min<std::size_t>(rested + 1, 6)), 1}};
    return std::vector<Branch>{{Output(0), State(0), 1, rested == 6 ? 10.0 : rested >= 3 ? 1 : -5}};
  });
  model.start = {{State(0), 0.99}, {State(1), 0.01}};
  CHECK(design(model).controller.size() == 7);
  CHECK(design(model, {.max_states = 4}).value == doctest::Approx(0.729 / (1 - 0.6561)));
}

TEST_CASE("statistics/limits on size hold for a large tracked model, and value rises with size") {
  Random random(2);
  const Model model = coarse_model(random, 1'000, 3, 3);
  const Design whole = design(model, {.tolerance = 0});
  REQUIRE(whole.controller.size() > 400);
  const Design some = design(model, {.max_states = 300});
  const Design few = design(model, {.max_bytes = 40});
  CHECK(some.controller.size() <= 300);
  CHECK(table_bytes(few.controller.size(), model.symbols) <= 40);
  CHECK(few.value < some.value);
  CHECK(some.value < whole.value);
  CHECK_THROWS_AS(design(model, {.max_bytes = 1}), UnmetRequirement);
}

TEST_CASE("a large window model is cut to any size, since its loop stays small") {
  // The state is the last 16 outputs, and input 1 pays if most of the last five were 1.
  constexpr std::size_t states = 1 << 16;
  Model model = make_plant(numbered_symbols(2, 2), states, [](std::size_t past, std::size_t x) {
    const double reward = x * (std::popcount(past % 32) - 2.5 + 1e-3 * std::popcount(past / 32) +
                               (past % 32 == 3 ? 0.495 : 0));
    return std::vector<Branch>{{Output(0), State(2 * past % states), 0.5, reward},
                               {Output(1), State((2 * past + 1) % states), 0.5, reward}};
  });
  const Design whole = design(model, {.tolerance = 0});
  const Design usual = design(model);
  CHECK(usual.controller.size() < whole.controller.size() / 2);
  CHECK(usual.value > 0.995 * whole.value);
}

TEST_CASE("among very many inputs, one that pays only later is still found") {
  // Input 70 earns nothing, but opens a state in which input 3 earns 10. All others earn 1.
  Model model = make_plant(numbered_symbols(100, 100), 2, [](std::size_t open, std::size_t x) {
    const double reward = x == 70 ? 0 : x == 3 ? 10.0 * open : 1;
    return std::vector<Branch>{{Output(x), State(x == 70), 1, reward}};
  });
  model.start = {{State(0), 0.99}, {State(1), 0.01}};
  CHECK(design(model).value == doctest::Approx(9 / (1 - 0.81)));
}

TEST_CASE("prohibitions hold on every edge of searched controllers") {
  Random random(6);
  for (int trial = 0; trial < 8; ++trial) {
    const Model plant = random_hidden_plant(random, 4);
    Task task(plant.symbols, 0.9, 2);  // never input 1 just after input 1 and output 0
    for (Mode mode : task.modes()) task.move(mode, {Input(1), Output(0)}).next = Mode(1);
    task.forbid(Mode(1), Input(1));
    const DesignOptions options{.open_loop = trial % 2 == 1, .max_states = 2 + trial};
    const Controller controller = design_controller(plant, task, options, {}).controller;
    for (Node node : controller.nodes()) {
      CHECK(controller.inputs[node] + controller.inputs[controller.next(node, Output(0))] < 2);
    }
  }
}

TEST_CASE("an output that the model rules out is not answered with the same input for ever") {
  Model model = tiger();
  model = with_symbols(model, numbered_symbols(3, 3));
  const Controller controller = design(model).controller;
  for (Node node : controller.nodes()) {
    CHECK(controller.inputs[controller.next(node, Output(2))] != controller.inputs[node]);
  }
}

TEST_CASE("a large reward seen once is not chased") {
  // Input 0 earned 1 a thousand times. Input 1 was tried three times, and once earned 4.
  const Model model = make_plant(numbered_symbols(2, 2), 1, [](std::size_t, std::size_t x) {
    if (x == 0) return std::vector<Branch>{{Output(0), State(0), 1, 1, 1000}};
    return std::vector<Branch>{{Output(0), State(0), 2.0 / 3, 0, 2},
                               {Output(1), State(0), 1.0 / 3, 4, 1}};
  });
  CHECK(design(model, {.cautious = false}).controller.inputs[0] == 1);
  CHECK(design(model).controller.inputs[0] == 0);
}

TEST_CASE("nor is an input that won its only try") {
  const Model model = make_plant(numbered_symbols(3, 2), 1, [](std::size_t, std::size_t x) {
    if (x == 2) return std::vector<Branch>{{Output(1), State(0), 1, 1, 1}};
    const double wins = x == 0 ? 0.85 : 0.1;
    return std::vector<Branch>{{Output(0), State(0), 1 - wins, 0, 200 * (1 - wins)},
                               {Output(1), State(0), wins, 1, 200 * wins}};
  });
  CHECK(design(model, {.cautious = false}).controller.inputs[0] == 2);
  CHECK(design(model).controller.inputs[0] == 0);
}

TEST_CASE("nor is one that the task pays only after the first step") {
  const Model model = make_plant(numbered_symbols(2, 2), 1, [](std::size_t, std::size_t x) {
    if (x == 0) return std::vector<Branch>{{Output(0), State(0), 1, 1, 1000}};
    return std::vector<Branch>{{Output(0), State(0), 0.999, 0, 999},
                               {Output(1), State(0), 0.001, 0, 1}};
  });
  Task task(model.symbols, 0.9, 2);
  for (Mode mode : task.modes()) {
    for (Input x : model.symbols.inputs.all()) {
      for (Output y : model.symbols.outputs.all()) {
        task.move(mode, {x, y}) = {mode == 1 && x == 1 && y == 1 ? 1'500.0 : 0, Mode(1)};
      }
    }
  }
  CHECK(design_controller(model, task, {.cautious = false}, {}).controller.inputs.back() == 1);
  CHECK(design_controller(model, task, {}, {}).controller.inputs == std::vector{Input(0)});
}

TEST_CASE("a huge penalty on a needless input does not loosen the search") {
  for (const double penalty : {1e3, 1e9}) {
    const Model plain = tiger();
    Model model = make_plant(numbered_symbols(4, 2), 2, [&](std::size_t side, std::size_t x) {
      if (x == 3) return std::vector<Branch>{{Output(0), State(side), 1, -penalty}};
      const auto row = plain.row(State(side), Input(x));
      return std::vector<Branch>(row.begin(), row.end());
    });
    model.start = plain.start;
    CHECK(design(model, {}, 0.95).value == doctest::Approx(tiger_value(0.95)).epsilon(1e-6));
  }
}

TEST_CASE("a constant added to every reward does not change the sizes that are tried") {
  Random random(2);
  Model model = coarse_model(random, 1'000, 3, 3);
  const Design plain = design(model);
  for (Branch& branch : model.branches) branch.reward += 1'024;
  const Design raised = design(model);
  CHECK(raised.sizes.front().states == plain.sizes.front().states);
  CHECK(raised.value - 10'240 == doctest::Approx(plain.value).epsilon(1e-4));
}

TEST_CASE("a log taken under a controller does not vouch for what it avoided") {
  const Model plant = tit_for_two_tats();
  const Controller polite{
      plant.symbols, {Input(0), Input(1)}, {Node(1), Node(1), Node(0), Node(0)}};
  const Traces log = simulated_log(plant, {400, 0, 1, &polite});
  const Task task = make_rewards(plant.symbols, 0.9,
                                 [](std::size_t x, std::size_t y) { return 1.0 + x - 2 * y; });
  for (const Learner learner :
       {Learner::automatic, Learner::window, Learner::merge, Learner::hidden}) {
    const Design found = design_controller(learned_model(log, {learner}), task, {}, {});
    CHECK(play(found.controller, "CCCCCC").find("dd") == std::string::npos);
  }
}

TEST_CASE("a robust controller has the better worst case") {
  const Model model = make_plant(numbered_symbols(2, 2), 1, [](std::size_t, std::size_t x) {
    const double p = x == 0 ? 0.7 : 0.8, tries = x == 0 ? 10'000 : 40;
    return std::vector<Branch>{{Output(0), State(0), p, 0, p * tries},
                               {Output(1), State(0), 1 - p, 0, (1 - p) * tries}};
  });
  const Task task =
      make_rewards(model.symbols, 0.9, [](std::size_t, std::size_t y) { return y == 0; });
  const Design bold = design_controller(model, task, {.confidence = 0.95}, {});
  const Design safe = design_controller(model, task, {.confidence = 0.95, .robust = true}, {});
  CHECK(bold.value == doctest::Approx(8));
  CHECK(safe.value == doctest::Approx(7));
  CHECK(safe.bounds->low > bold.bounds->low);
}

}  // namespace xieta::test
