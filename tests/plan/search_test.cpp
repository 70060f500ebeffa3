// The search on hidden models, and the bound on what it may have missed.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "markov/loop.hpp"
#include "plan/bound/upper_bound.hpp"
#include "plan/design.hpp"
#include "plan/exact/closed_loop.hpp"
#include "plan/exact/policy.hpp"
#include "plan/search/forward_search.hpp"
#include "plan/search/moves.hpp"
#include "tests/support/job.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

/// Three inputs and two outputs. States tend to stay, so knowing them is worth much.
Model sticky_plant(Random& random, std::size_t states) {
  Model model = make_plant(numbered_symbols(3, 2), states, [&](std::size_t state, std::size_t) {
    const double heard = random.unit(), reward = random.unit() - 0.5;
    const State other((state + 1 + random.below(states - 1)) % states);
    return std::vector<Branch>{{Output(0), State(state), 0.8 * heard, reward},
                               {Output(1), State(state), 0.8 * (1 - heard), reward},
                               {Output(random.below(2)), other, 0.2, reward}};
  });
  model.start = {{State(0), 0.5}, {State(1), 0.5}};
  return model;
}

/// The most that any way of choosing inputs earns in so many steps, by trying them all.
double best_over(int steps, const Values& weights, const Model& model, double discount) {
  double best = steps == 0 ? 0 : -HUGE_VAL;
  for (Input input : ids<Input>(steps == 0 ? 0 : model.symbols.inputs.size())) {
    double total = 0;
    std::vector<Values> later(model.symbols.outputs.size(), Values(model.size()));
    for (State state : model.states()) {
      for (const Branch& b : model.row(state, input)) {
        total += weights[state] * b.probability * b.reward;
        later[b.output][b.next] += weights[state] * b.probability;
      }
    }
    for (const Values& next : later)
      total += discount * best_over(steps - 1, next, model, discount);
    best = std::max(best, total);
  }
  return best;
}

/// Each stage wants one of three inputs, and any other sends the peer back. A step is lost one time
/// in five, and only the stage's parity is heard. The last stage pays.
Model handshake(std::size_t stages) {
  return make_plant(numbered_symbols(3, 2), stages, [&](std::size_t stage, std::size_t x) {
    const bool is_right = x == stage * stage / 2 % 3;
    const std::size_t next = is_right ? (stage + 1) % stages : 0;
    const double reward = is_right && next == 0 ? 1 : 0;
    std::vector<Branch> row;
    for (const auto& [to, chance] : {std::pair(next, 0.8), std::pair(stage, 0.2)}) {
      if (next == stage && !row.empty()) break;
      const double share = next == stage ? 1 : chance, paid = to == next ? reward : 0;
      row.push_back({Output(to % 2), State(to), 0.99 * share, paid});
      row.push_back({Output(1 - to % 2), State(to), 0.01 * share, paid});
    }
    return row;
  });
}

TEST_CASE("the bound lies above brute force, and close to it") {
  constexpr double discount = 0.4;
  constexpr int steps = 7;
  const double later = 0.5 * std::pow(discount, steps) / (1 - discount);  // at most, either way
  Random random(3);
  double slack = 0, if_seen = 0;
  for (int trial = 0; trial < 10; ++trial) {
    const Model plant = sticky_plant(random, 2 + trial % 4);
    Values start(plant.size());
    start[0] = start[1] = 0.5;
    const double best = best_over(steps, start, plant, discount);
    for (const double budget : {0.0, 1e5, 1e7}) {
      CHECK(upper_bound_on(plant, discount, budget) >= best - later);
    }
    slack += upper_bound_on(plant, discount, 1e7) - best;
    if_seen += from_start(plant, optimal_policy(plant, discount).values) - best;
  }
  CHECK(slack < 0.02 * if_seen);
}

TEST_CASE("the bound lies above the best controller found over a long horizon, and close to it") {
  Random random(8);
  for (int trial = 0; trial < 4; ++trial) {
    const Model plant = sticky_plant(random, 3 + trial);
    const double value =
        design_controller(plant, Task(plant.symbols, 0.98), {.tolerance = 0, .effort = 0}, {})
            .value;
    const double bound = upper_bound_on(plant, 0.98, 1e8);
    CHECK(bound >= value - 1e-9);
    CHECK(bound < value + 0.005 / (1 - 0.98));
  }
}

TEST_CASE("a goal that random inputs never reach is found by the quick search") {
  const Model plant = handshake(16);
  const Design found = design_controller(plant, Task(plant.symbols, 0.99), {.effort = 0}, {});
  CHECK(found.value > 0.7 * from_start(plant, optimal_policy(plant, 0.99).values));
}

TEST_CASE("forward search never claims more than its plan earns, whatever the modes pay") {
  Random random(9);
  for (int trial = 0; trial < 6; ++trial) {
    const Model plant = sticky_plant(random, 4);
    Task task(plant.symbols, 0.9, 2);  // every step leads to mode 1, where all of them cost 1
    for (Input x : plant.symbols.inputs.all()) {
      for (Output y : plant.symbols.outputs.all()) {
        task.move(Mode(0), {x, y}) = {0, Mode(1)};
        task.move(Mode(1), {x, y}) = {-1, Mode(1)};
      }
    }
    const auto [plan, claimed] = plan_by_trials(Pomdp(plant, task), 20, 1e6).exact;
    const Model paying = with_task(plant, task);
    const double earned = controller_value(paying, to_controller(plan, plant.symbols), 0.9);
    CHECK(claimed <= earned + 1e-9);
    CHECK(claimed > earned - 0.1);
  }
}

TEST_CASE("softening finds a counter from a plan that has none") {
  // Input 1 pays after two steps of input 0, and the output says nothing.
  Model model = make_plant(numbered_symbols(2, 1), 3, [](std::size_t rested, std::size_t x) {
    const State next(x == 0 ? std::min<std::size_t>(rested + 1, 2) : 0);
    return std::vector<Branch>{{Output(0), next, 1, x == 0 ? 0 : rested == 2 ? 3 : -1.0}};
  });
  const Task task(model.symbols, 0.9);
  const Pomdp pomdp(model, task);
  const Plan idle{std::vector(6, PlanNode{Mode(0), Input(0), {Node(0)}})};
  double budget = HUGE_VAL, best = 0;
  const EvaluatedPlan from{idle, evaluate(pomdp, idle, {}, budget)};
  Random random(1);
  for (int trial = 0; trial < 5; ++trial) {
    const Plan found = softened(pomdp, from, 1, 150, random);
    best = std::max(best, controller_value(model, to_controller(found, model.symbols), 0.9));
  }
  CHECK(best == doctest::Approx(3 * 0.81 / (1 - 0.729)));
}

TEST_CASE("a plan that falls into a trap only slowly is valued rightly over a long horizon") {
  const Model model = make_plant(numbered_symbols(2, 2), 2, [](std::size_t state, std::size_t x) {
    return std::vector<Branch>{{Output(0), State(state), 0.999, x == state ? 1.0 : 0},
                               {Output(1), State(1 - state), 0.001}};
  });
  const Task task(model.symbols, 0.9995);
  const Plan plan{
      {{Mode(0), Input(0), {Node(0), Node(1)}}, {Mode(0), Input(1), {Node(1), Node(1)}}}};
  double budget = HUGE_VAL;
  CHECK(evaluate(Pomdp(model, task), plan, {}, budget).value ==
        doctest::Approx(controller_value(model, to_controller(plan, model.symbols), 0.9995))
            .epsilon(1e-4));
}

TEST_CASE("statistics/more room never gives a worse table") {
  Random random(5);
  const Model plant = sticky_plant(random, 8);
  double before = -HUGE_VAL;
  for (const std::size_t limit : {2, 3, 5, 9, 30}) {
    const Design found =
        design_controller(plant, Task(plant.symbols, 0.95),
                          {.tolerance = 0, .max_states = limit, .effort = 0.02}, {});
    CHECK(found.controller.size() <= limit);
    CHECK(found.value >= before - 1e-6);
    before = found.value;
  }
}

TEST_CASE_FIXTURE(Job, "no controller is worse than a baseline that fits, and the bound is told") {
  // Sending what was last heard earns 0.81, and a fixed input 0.5. That is little beside the 400
  // that anything but z earns in state a, so a loose tolerance gives it up.
  write_file("plant.csv",
             "state,input,output,next,probability,reward\n"
             "a,x,x,a,0.81,401\na,x,y,b,0.19,400\na,y,x,a,0.81,400\na,y,y,b,0.19,401\n"
             "a,z,x,a,0.81,0\na,z,y,b,0.19,0\nb,z,y,b,0.81,0\nb,z,x,a,0.19,0\n"
             "b,x,y,b,0.81,0\nb,x,x,a,0.19,1\nb,y,y,b,0.81,1\nb,y,x,a,0.19,0\n");
  const auto states = [&](std::string_view spec, std::string_view options) {
    return generate(
        spec, "--model plant.csv --tolerance 0.99 " + std::string(options))["controller"]["states"];
  };
  write_file("rule.csv", "state,input,output,next\n0,x,x,0\n0,x,y,1\n1,y,y,1\n1,y,x,0\n");
  CHECK(states("", "") == 1);
  CHECK(contains(printed, "no controller of any size earns more than"));
  CHECK(states("baseline = 'rule.csv'", "") == 2);
  CHECK(contains(printed, "no controller of any size earns more on this model"));
  CHECK(states("baseline = 'rule.csv'", "--max-states 1") == 1);
  CHECK(states("baseline = 'rule.csv'\nforbid = [{input = 'y'}]", "") == 1);
  CHECK(generate("", "--model plant.csv")["value"]["bound"] ==
        doctest::Approx(0.81 * 50 + 200 * (50 + 1 / (1 - 0.98 * 0.62))));
}

}  // namespace
}  // namespace xieta::test
