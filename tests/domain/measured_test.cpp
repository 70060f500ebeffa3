#include "domain/measured.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "markov/simulation.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

/// Goes round `states` states, and always gives the one output.
Model ring(std::size_t states) {
  return make_plant(numbered_symbols(1, 1), states, [&](std::size_t state, std::size_t) {
    return std::vector<Branch>{{Output(0), State((state + 1) % states), 1}};
  });
}

/// The error of the means on a ring whose state s measures s × slope, give or take a half.
double worst_error(double slope) {
  constexpr std::size_t states = 50, steps = 20 * states;
  const Model model = ring(states);
  Traces log = simulated_log(model, {.steps = steps});
  log.runs[0].from_reset = true;
  Random random(1);
  std::vector<double> values(steps);
  for (std::size_t t = 0; t < steps; ++t) values[t] = t % states * slope + random.unit() - 0.5;
  const std::vector<double> means = branch_means(model, log, values);
  double worst = 0;
  for (State s : model.states()) worst = std::max(worst, std::abs(means[s] - s * slope));
  return worst;
}

}  // namespace

TEST_CASE("means tell states apart where they differ, and pool them where they do not") {
  // One state's own mean has a standard error of 0.065, and the worst of 50 is over twice that.
  CHECK(worst_error(0) < 0.06);
  CHECK(worst_error(1) < 0.25);
}

TEST_CASE("a hidden model gets the mean of each step, and empty cells count for nothing") {
  const Traces log = log_of("aaab", "yyyz");
  const Model model = make_plant(log.symbols, 2, [](std::size_t, std::size_t) {
    return std::vector<Branch>{
        {Output(0), State(0), 0.25}, {Output(0), State(1), 0.25}, {Output(1), State(0), 0.5}};
  });
  CHECK(branch_means(model, log, std::vector<double>{1, NAN, 4, NAN}) ==
        std::vector<double>{2.5, 2.5, 0, 2.5, 2.5, 0, 2.5, 2.5, 0, 2.5, 2.5, 0});
}

}  // namespace xieta::test
