#include "assess/drift/drift.hpp"

#include <doctest/doctest.h>

#include "domain/expand.hpp"
#include "learn/learn.hpp"
#include "markov/simulation.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

/// The state is the last output. Input 1 in state 1 gets output 1 with the given chance.
Model sticky_plant(double chance) {
  return make_plant(numbered_symbols(2, 2), 2, [&](std::size_t state, std::size_t input) {
    const double p = state == 1 && input == 1 ? chance : 0.4;
    return std::vector<Branch>{{Output(0), State(0), 1 - p}, {Output(1), State(1), p}};
  });
}

/// A hidden state that lasts about a hundred steps sets the chance of output 1.
Model fading_plant() {
  return make_plant(numbered_symbols(2, 2), 2, [](std::size_t state, std::size_t) {
    std::vector<Branch> row;
    for (Output output : ids<Output>(2)) {
      for (State next : ids<State>(2)) {
        row.push_back(
            {output, next, (output == state ? 0.8 : 0.2) * (next == state ? 0.99 : 0.01)});
      }
    }
    return row;
  });
}

Ensemble learned(const Model& plant, std::size_t steps, std::uint64_t seed,
                 const LearnOptions& options = {Learner::window,
                                                {.history = std::pair(1, 1), .delay = 0}}) {
  return learn({simulated_log(plant, {.steps = steps, .seed = seed})}, options, {});
}

Drift find_drift(const Ensemble& ensemble, const Traces& log, double false_alarms) {
  const Model model = expanded(ensemble.components, ensemble, log.symbols).model;
  return xieta::find_drift(ensemble, model, log, false_alarms, {});
}

/// One unbroken run of each plant in turn.
Traces spliced(const std::vector<std::pair<Model, std::size_t>>& parts) {
  TracesBuilder log;
  log.begin_run(false);
  std::uint64_t seed = 0;
  for (const auto& [plant, steps] : parts) {
    simulate(plant, {.steps = steps, .seed = ++seed}, [&](const SimulatedStep& step) {
      log.append({step.input, step.taken.output});
    });
  }
  return std::move(log).finish(parts[0].first.symbols);
}

}  // namespace

TEST_CASE("an unchanged plant fits a thinly learned model, however long and however driven") {
  const Model plant = sticky_plant(0.7);
  const Controller always{plant.symbols, {Input(1)}, {Node(0), Node(0)}};
  int alarms = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const Traces fresh = simulated_log(
        plant, {.steps = 30'000, .seed = 100 + seed, .controller = seed % 2 ? &always : nullptr});
    alarms += !find_drift(learned(plant, 300, seed), fresh, 0.05).stretches.empty();
  }
  CHECK(alarms <= 2);
}

TEST_CASE("the bursts that a model's missing state leaves are not taken for a change") {
  const Model plant = fading_plant();
  int alarms = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Traces fresh = simulated_log(plant, {.steps = 30'000, .seed = 100 + seed});
    alarms += !find_drift(learned(plant, 10'000, seed), fresh, 0.05).stretches.empty();
  }
  CHECK(alarms <= 1);
}

TEST_CASE("the default mixture passes its own plant, and fails another") {
  const Model plant = fading_plant();
  const Ensemble ensemble = learned(plant, 2'000, 1, {.resample = true});
  REQUIRE(ensemble.components.size() > 1);
  const Controller always{plant.symbols, {Input(1)}, {Node(0), Node(0)}};
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Experiment same{
        .steps = 10'000, .seed = 100 + seed, .controller = seed % 2 ? &always : nullptr};
    CHECK(find_drift(ensemble, simulated_log(plant, same), 0.01).stretches.empty());
  }
  CHECK_FALSE(
      find_drift(ensemble, simulated_log(sticky_plant(0.02), {10'000}), 0.01).stretches.empty());
}

TEST_CASE("a component that the log has contradicted still speaks for its later steps") {
  Ensemble ensemble = ensemble_of(sticky_plant(0.1));
  const Traces log = spliced({{sticky_plant(0.1), 2'000}, {sticky_plant(0.9), 2'000}});
  CHECK_FALSE(find_drift(ensemble, log, 0.01).stretches.empty());
  ensemble.components.push_back({sticky_plant(0.9)});
  CHECK(find_drift(ensemble, log, 0.01).stretches.empty());
}

TEST_CASE("a passing change is found, with its steps, its situation and its input") {
  const Model plant = sticky_plant(0.2);
  const Drift drift =
      find_drift(learned(plant, 5'000, 9),
                 spliced({{plant, 8'000}, {sticky_plant(0.7), 2'000}, {plant, 10'000}}), 0.01);
  REQUIRE(drift.stretches.size() == 1);
  CHECK(drift.stretches[0].first == doctest::Approx(8'000).epsilon(0.04));
  CHECK(drift.stretches[0].last == doctest::Approx(10'000).epsilon(0.04));
  const Excess& clearest = drift.excesses.at(0);
  CHECK(clearest.state.has_value());
  CHECK((clearest.step.input == 1 && clearest.step.output == 1));
  CHECK(clearest.history.back().output == 1);
  CHECK(1.0 * clearest.seen / clearest.tries == doctest::Approx(0.7).epsilon(0.05));
  CHECK(clearest.expected / clearest.tries == doctest::Approx(0.2).epsilon(0.04));
  CHECK(drift.chart.at(drift.chart.size() / 2) > 1);
  CHECK(drift.chart.back() < 1);
}

TEST_CASE("a total change in a short log does not pass for a burst") {
  const auto answering = [](std::size_t output) {
    return make_plant(numbered_symbols(1, 2), 1, [&](std::size_t, std::size_t) {
      return std::vector<Branch>{{Output(output), State(0), 1}};
    });
  };
  const Drift drift = find_drift(ensemble_of(answering(0)),
                                 spliced({{answering(0), 250}, {answering(1), 150}}), 0.01);
  REQUIRE(drift.stretches.size() == 1);
  CHECK(drift.stretches[0].first == 250);
  CHECK(drift.stretches[0].last == 399);
}

}  // namespace xieta::test
