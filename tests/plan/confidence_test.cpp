#include "plan/exact/confidence.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "domain/error.hpp"
#include "learn/window/window.hpp"
#include "markov/loop.hpp"
#include "markov/simulation.hpp"
#include "plan/exact/closed_loop.hpp"
#include "plan/exact/policy.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

double chance_of_at_least(int count, int total, double p) {
  double sum = 0;
  for (int k = count; k <= total; ++k) {
    sum += std::exp(std::lgamma(total + 1) - std::lgamma(k + 1) - std::lgamma(total - k + 1)) *
           std::pow(p, k) * std::pow(1 - p, total - k);
  }
  return sum;
}

/// A plant whose state is its last output.
Model window_plant(Random& random, std::size_t outputs) {
  Model plant{.symbols = numbered_symbols(2, outputs), .start = {{State(0), 1}}};
  for (std::size_t row = 0; row < 2 * outputs; ++row) {
    double left = 1;
    for (Output output : ids<Output>(outputs)) {
      const double p = output + 1 < outputs ? left * random.unit() : left;
      plant.branches.push_back({output, State(output), p});
      left -= p;
    }
    plant.end_row();
  }
  return plant;
}

Task any_task(Random& random, const Symbols& symbols) {
  Task task(symbols, 0.9);
  for (Input input : symbols.inputs.all()) {
    for (Output output : symbols.outputs.all()) {
      task.move(Mode(0), {input, output}).reward = random.unit();
    }
  }
  return task;
}

}  // namespace

TEST_CASE("confidence bounds are exact binomial ones, also for what was never seen") {
  Model model{.symbols = numbered_symbols(3, 3), .start = {{State(0), 1}}, .fallback = {State(0)}};
  model.branches = {{Output(0), State(0), 0.99, 5, 7},
                    {Output(2), State(0), 0.01, -2, 13},
                    {Output(1), State(0), 1, 0, 0}};
  model.row_starts = {0, 2, 3, 3};
  const Model wide = with_confidence(model, 0.94);
  REQUIRE(wide.row_starts == std::vector<std::size_t>{0, 3, 6, 6});
  CHECK(wide.fallback == model.fallback);
  const double risk = 0.06 / 6;
  CHECK(chance_of_at_least(7, 20, wide.bounds[0].low) == doctest::Approx(risk));
  CHECK(chance_of_at_least(8, 20, wide.bounds[0].high) == doctest::Approx(1 - risk));
  CHECK(wide.bounds[1].low == 0);
  CHECK(std::pow(1 - wide.bounds[1].high, 20) == doctest::Approx(risk));
  CHECK(wide.branches[0].probability == 0.35);
  CHECK(wide.branches[1].reward == -2);
  for (const std::size_t untried : {3, 4, 5}) {
    CHECK(wide.bounds[untried].low == 0);
    CHECK(wide.bounds[untried].high == 1);
  }
}

TEST_CASE("confidence bounds are refused for a hidden model") {
  Random random(1);
  Model model = coarse_model(random, 2, 1, 2);
  model.start = {{State(0), 0.5}, {State(1), 0.5}};
  CHECK_THROWS_AS(with_confidence(model, 0.95), BadInput);
}

TEST_CASE("95% bounds hold the robust controller's true value at least that often") {
  constexpr int trials = 200;
  Random random(2);
  double previous_width = HUGE_VAL;
  for (const std::size_t steps : {300, 3000, 30'000}) {
    int held = 0;
    double width = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const Model plant = window_plant(random, 2 + trial % 2);
      const Task task = any_task(random, plant.symbols);
      const Traces log = simulated_log(plant, {steps, 30, random.below(1 << 30)});
      const Model learned = window_model(log, {.history = std::pair(1, 1)});
      const Model wide = with_confidence(with_symbols(learned, plant.symbols), 0.95);
      const Model rewarded = with_task(wide, task);
      const Controller robust = tracking_controller(wide, task, optimal_policy(rewarded, 0.9));
      const Interval bounds = value_bounds(rewarded, robust, 0.9);
      const double truth = controller_value(with_task(plant, task), robust, 0.9);
      held += bounds.low <= truth && truth <= bounds.high;
      width += (bounds.high - bounds.low) / trials;
    }
    MESSAGE(steps, " steps: held ", held, " of ", trials, ", mean width ", width);
    CHECK(held >= 0.95 * trials);
    CHECK(width < previous_width / 2);
    previous_width = width;
  }
}

}  // namespace xieta::test
