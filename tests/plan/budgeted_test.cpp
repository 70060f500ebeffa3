#include "plan/budget/budgeted.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "domain/error.hpp"
#include "domain/expand.hpp"
#include "domain/rules.hpp"
#include "plan/budget/stationary_program.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

const Workers workers{1};

/// Costs 1 whenever input 1 is sent.
Budget budget_on_input_1(const Model& model, double limit) {
  Budget budget{"budget", limit};
  for (State state : model.states()) {
    for (Input x : model.symbols.inputs.all()) {
      budget.costs.insert(budget.costs.end(), model.row(state, x).size(), x == 1 ? 1 : 0);
    }
  }
  return budget;
}

/// The long-run reward and cost from each pair of state and node that can be reached, as the limit
/// of discounted values. It shares no code with the long_run.
std::vector<Averages> from_every_pair(const Model& model, const Controller& controller,
                                      const Budget& budget) {
  constexpr double discount = 1 - 1e-9;
  std::vector<std::pair<State, Node>> pairs;
  const auto place = [&](State state, Node node) {
    const std::size_t i = std::ranges::find(pairs, std::pair(state, node)) - pairs.begin();
    if (i == pairs.size()) pairs.emplace_back(state, node);
    return i;
  };
  for (const StateWeight& start : model.start) {
    controller.for_each_landing(Node(0), [&](Node node, double) { place(start.state, node); });
  }
  Matrix weights;
  Vector rewards, costs;
  while (weights.size() < pairs.size()) {
    const auto [state, node] = pairs[weights.size()];
    Vector& row = weights.emplace_back(model.size() * controller.size());
    rewards.push_back(0);
    costs.push_back(0);
    for (const Branch& b : model.row(state, controller.inputs[node])) {
      if (b.probability == 0) continue;
      rewards.back() += (1 - discount) * b.probability * b.reward;
      costs.back() += (1 - discount) * b.probability * budget.costs[&b - model.branches.data()];
      controller.for_each_landing(controller.next(node, b.output), [&](Node to, double chance) {
        row[place(b.next, to)] += discount * b.probability * chance;
      });
    }
  }
  for (Vector& row : weights) row.resize(pairs.size());
  rewards = dense_values(weights, rewards);
  costs = dense_values(weights, costs);
  std::vector<Averages> all;
  for (std::size_t i = 0; i < pairs.size(); ++i) all.push_back({rewards[i], {costs[i]}});
  return all;
}

/// Every state can follow every step, so every policy has one recurrent class.
Model dense_model(Random& random, bool tracked) {
  return make_plant(numbered_symbols(2, 3), 3, [&](std::size_t, std::size_t input) {
    std::vector<Branch> row;
    double left = 1;
    for (std::size_t i = 0; i < 3; ++i) {
      const double p = i == 2 ? left : left * (0.1 + 0.8 * random.unit());
      left -= p;
      row.push_back({Output(tracked ? i : i / 2), State(i), p, random.unit() + input});
    }
    return row;
  });
}

/// The best mix of two deterministic policies, which is what the linear program attains.
double best_mix(const Model& model, const Budget& budget) {
  std::vector<Averages> corners;
  for_each_pick({2, 2, 2}, [&](const std::vector<std::size_t>& pick) {
    Controller controller{model.symbols};
    for (const std::size_t x : pick) {
      controller.inputs.emplace_back(x);
      controller.edges.insert(controller.edges.end(), {Node(0), Node(1), Node(2)});
    }
    corners.push_back(from_every_pair(model, controller, budget).front());
  });
  double best = -HUGE_VAL;
  for (const Averages& a : corners) {
    for (const Averages& b : corners) {
      if (a.costs[0] > budget.limit || b.costs[0] <= budget.limit) continue;
      const double share = (budget.limit - a.costs[0]) / (b.costs[0] - a.costs[0]);
      best = std::max({best, a.reward, std::lerp(a.reward, b.reward, share)});
    }
  }
  return best;
}

struct BudgetedDesign {
  Design design;
  Averages averages;
};

BudgetedDesign design_for(const Model& model, const Task& task, const Budgets& budgets,
                          const DesignOptions& options) {
  const Design design = design_within_budgets(model, task, budgets, options, workers);
  const Averages averages = LongRunEvaluator(model, task, budgets).averages(design.controller);
  return {design, averages};
}

BudgetedDesign checked_design(const Model& model, const Task& task, const Budget& budget) {
  BudgetedDesign found = design_for(model, task, {{budget}}, {});
  for (const Averages& seen : from_every_pair(model, found.design.controller, budget)) {
    CHECK(seen.costs[0] <= budget.limit + 1e-5);
    CHECK(seen.costs[0] <= found.averages.costs[0] + 1e-5);
    CHECK(seen.reward >= found.averages.reward - 1e-4);
  }
  return found;
}

/// Input 1 pays 1 while it is kept up, and changing inputs costs 5.
Model sticky_plant() {
  return make_plant(numbered_symbols(2, 1), 2, [](std::size_t state, std::size_t input) {
    return std::vector<Branch>{{Output(0), State(input), 1, state == input ? input : -5.0}};
  });
}

}  // namespace

TEST_CASE("on small tracked models, reward and cost are the linear program's and brute force's") {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const Model model = dense_model(random, true);
    const Task task(model.symbols, 0.95);
    const Budget budget = budget_on_input_1(model, 0.02 + 0.5 * random.unit());
    const Averages found = checked_design(model, task, budget).averages;
    const Averages program =
        best_occupation(LongRunEvaluator(model, task, {{budget}}), {budget.limit}).averages;
    CHECK(program.reward == doctest::Approx(best_mix(model, budget)).epsilon(1e-5));
    CHECK(best_occupation_by_prices(LongRunEvaluator(model, task, {{budget}}), {budget.limit})
              .averages.reward == doctest::Approx(program.reward).epsilon(1e-4));
    CHECK(found.reward == doctest::Approx(program.reward).epsilon(1e-4));
    CHECK(found.costs[0] == doctest::Approx(program.costs[0]).epsilon(1e-4));
  }
}

TEST_CASE("a budget holds in every recurrent class, and so do prohibitions") {
  Random random(2);
  int randomised = 0;
  for (int round = 0; round < 150; ++round) {
    CAPTURE(round);
    const Model model =
        round % 25 == 0 ? dense_model(random, false) : coarse_model(random, 4, 2, 2);
    Rules rules;
    if (round % 2 == 1) rules.prohibitions.push_back({"hold", {true, true}, std::nullopt, 3});
    const Task task = with_rules(Task(model.symbols, 0.9), model.symbols, rules, {true, true});
    const Budget budget = budget_on_input_1(model, 0.4 * random.unit());
    const Controller controller = checked_design(model, task, budget).design.controller;
    CHECK(first_broken(controller, rules.prohibitions) == nullptr);
    randomised += controller.is_randomised() ? 1 : 0;
  }
  CHECK(randomised > 50);
}

TEST_CASE("where the program's optimum lies in two recurrent classes, they take long turns") {
  const Model model = sticky_plant();
  const Averages found =
      checked_design(model, Task(model.symbols, 0.99), budget_on_input_1(model, 0.3)).averages;
  CHECK(found.reward > 0.29);
}

TEST_CASE("two budgets hold together") {
  const Model model = make_plant(numbered_symbols(3, 1), 1, [](std::size_t, std::size_t input) {
    return std::vector<Branch>{{Output(0), State(0), 1, 1.0 * input}};
  });
  const std::vector<Budget> budgets{{"a", 0.2, {0, 1, 0}}, {"b", 0.1, {0, 0, 1}}};
  for (const bool open_loop : {false, true}) {  // by the program, and by pricing
    const Averages found =
        design_for(model, Task(model.symbols, 0.9), {budgets}, {.open_loop = open_loop}).averages;
    CHECK(found.costs[0] <= 0.2);
    CHECK(found.costs[1] <= 0.1);
    CHECK(found.reward == doctest::Approx(0.4).epsilon(1e-3));
  }
}

TEST_CASE("a learned mixture spends its parts' mean, and a written model its worst class") {
  Ensemble ensemble = ensemble_of(sticky_plant());
  ensemble.components.push_back({.model = sticky_plant(), .weight = 1.0 / 3});
  Model mixed = expanded(ensemble);
  const Controller constant{mixed.symbols, {Input(0)}, {Node(0)}};
  const Budget budget{"budget", 0, {1, 1, 1, 1, 5, 5, 5, 5}};
  const Task task(mixed.symbols, 0.9);
  CHECK(LongRunEvaluator(mixed, task, {{budget}}).averages(constant).costs[0] ==
        doctest::Approx(2));
  mixed.components.clear();
  CHECK(LongRunEvaluator(mixed, task, {{budget}}).averages(constant).costs[0] ==
        doctest::Approx(5));
}

TEST_CASE("an infeasible budget says the least that can be spent") {
  Random random(3);
  for (const bool tracked : {true, false}) {
    const Model model = dense_model(random, tracked);
    Budget budget = budget_on_input_1(model, 1);
    for (double& cost : budget.costs) cost += 1.5;
    CHECK_THROWS_WITH_AS(
        design_within_budgets(model, Task(model.symbols, 0.9), {{budget}}, {}, workers),
        doctest::Contains("spends 1.5 where budget allows 1"), UnmetRequirement);
  }
}

}  // namespace xieta::test
