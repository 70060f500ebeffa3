#include "assess/monitor.hpp"

#include <doctest/doctest.h>
#include <xieta/monitor.h>

#include <array>
#include <cmath>

#include "domain/expand.hpp"
#include "markov/simulation.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

/// Output 1 comes with these chances in two hidden states, which swap with a chance of `swap`.
Model bursty_plant(double calm, double stormy, double swap) {
  return make_plant(numbered_symbols(1, 2), 2, [=](std::size_t state, std::size_t) {
    const double p = state == 0 ? calm : stormy;
    std::vector<Branch> row;
    for (const std::size_t y : {0, 1}) {
      for (const std::size_t next : {0, 1}) {
        row.push_back(
            {Output(y), State(next), (y == 1 ? p : 1 - p) * (next == state ? 1 - swap : swap)});
      }
    }
    return row;
  });
}

Monitor monitor_for(const Ensemble& ensemble, const Controller& controller, double quiet_steps) {
  const Proposal proposal{.model = expanded(ensemble), .design = {controller}};
  const Problem problem = problem_of(ensemble.symbols, Task(ensemble.symbols, 0.99));
  return design_monitor(ensemble, problem, proposal, quiet_steps, {});
}

int alarms(const Model& plant, const Controller& controller, const Monitor& monitor,
           std::size_t steps) {
  const std::vector<std::uint8_t> drains(monitor.drains.begin(), monitor.drains.end());
  std::array<std::uint16_t, 2> sums{};
  int count = 0;
  simulate(plant, {.steps = steps, .controller = &controller}, [&](const SimulatedStep& step) {
    const Output seen = step.taken.output;
    count += xieta_accumulate(sums.data(), &drains[2 * step.node], 2, seen, monitor.gain,
                              monitor.thresholds[seen]);
  });
  return count;
}

}  // namespace

TEST_CASE("false alarms keep to their rate, also where the controller knows nothing of bursts") {
  for (const Model& plant : {bursty_plant(0.2, 0.2, 0.5), bursty_plant(0.02, 0.6, 0.02)}) {
    const Controller controller{plant.symbols, {Input(0)}, {Node(0), Node(0)}};
    const Monitor monitor = monitor_for(ensemble_of(plant), controller, 1'000);
    CHECK(alarms(plant, controller, monitor, 300'000) <= 300);
  }
}

TEST_CASE("each state of a controller is held to its own chances") {
  // The controller remembers the last output, which repeats nine times in ten.
  const Model plant = bursty_plant(0, 1, 0.1);
  const Controller last{plant.symbols, {Input(0), Input(0)}, {Node(0), Node(1), Node(0), Node(1)}};
  const Monitor monitor = monitor_for(ensemble_of(plant), last, 1'000);
  CHECK(monitor.drains[1] == doctest::Approx(128 * std::log(1.1)).epsilon(0.1));
  CHECK(monitor.drains[3] == doctest::Approx(128 * std::log(1.9)).epsilon(0.02));
  CHECK(alarms(plant, last, monitor, 300'000) <= 300);
  CHECK(alarms(bursty_plant(0.9, 0.9, 0.5), last, monitor, 300'000) > 2 * 300);
}

TEST_CASE("statistics/a monitor keeps its rate on the plant that a short log came from") {
  const Model plant = bursty_plant(0.05, 0.5, 0.05);
  const Controller last{plant.symbols, {Input(0), Input(0)}, {Node(0), Node(1), Node(0), Node(1)}};
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Ensemble ensemble =
        learn({simulated_log(plant, {1'000, 0, seed})}, {.resample = true}, {});
    CHECK(alarms(plant, last, monitor_for(ensemble, last, 1'000), 100'000) <= 100);
  }
}

TEST_CASE("a change is noticed about as fast as its evidence comes in") {
  const Model plant = bursty_plant(0.2, 0.2, 0.5);
  const Controller controller{plant.symbols, {Input(0)}, {Node(0), Node(0)}};
  const Monitor monitor = monitor_for(ensemble_of(plant), controller, 1'000);
  // Wald's approximation: the threshold over the mean log-likelihood ratio of a step.
  const double delay = std::log(2 * 1'000) / (0.6 * std::log(2) - std::log(1.2));
  const double measured =
      30'000.0 / alarms(bursty_plant(0.6, 0.6, 0.5), controller, monitor, 30'000);
  CHECK(measured == doctest::Approx(delay).epsilon(0.15));
}

}  // namespace xieta::test
