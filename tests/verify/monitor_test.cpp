#include "verify/monitor.hpp"

#include <doctest/doctest.h>
#include <xieta/monitor.h>

#include <array>
#include <cmath>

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

int alarms(const Model& plant, const Controller& controller, const Monitor& monitor,
           std::size_t steps) {
  const std::vector<std::uint8_t> drains(monitor.drains.begin(), monitor.drains.end());
  std::array<std::uint16_t, 2> sums{};
  int count = 0;
  simulate(plant, {.steps = steps, .controller = &controller},
           [&](std::size_t, Input, const Branch& taken) {
             count += xieta_accumulate(sums.data(), drains.data(), 2, taken.output, monitor.gain,
                                       monitor.thresholds[taken.output]);
           });
  return count;
}

}  // namespace

TEST_CASE("false alarms keep to their rate, also where the controller knows nothing of bursts") {
  for (const Model& plant : {bursty_plant(0.2, 0.2, 0.5), bursty_plant(0.02, 0.6, 0.02)}) {
    const Controller controller{plant.symbols, {Input(0)}, {Node(0), Node(0)}};
    const Monitor monitor = design_monitor(plant, controller, 1'000);
    CHECK(alarms(plant, controller, monitor, 300'000) <= 300);
  }
}

TEST_CASE("a change is noticed about as fast as its evidence comes in") {
  const Model plant = bursty_plant(0.2, 0.2, 0.5);
  const Controller controller{plant.symbols, {Input(0)}, {Node(0), Node(0)}};
  const Monitor monitor = design_monitor(plant, controller, 1'000);
  // Wald's approximation: the threshold over the mean log-likelihood ratio of a step.
  const double delay = std::log(2 * 1'000) / (0.6 * std::log(2) - std::log(1.2));
  const double measured =
      30'000.0 / alarms(bursty_plant(0.6, 0.6, 0.5), controller, monitor, 30'000);
  CHECK(measured == doctest::Approx(delay).epsilon(0.15));
}

}  // namespace xieta::test
