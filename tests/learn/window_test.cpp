#include "learn/window/window.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <map>

#include "domain/successors.hpp"
#include "learn/window/count.hpp"
#include "markov/simulation.hpp"
#include "support/random.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

Traces noise(std::uint64_t seed, std::size_t steps, double episode_length) {
  const Model coin = make_plant(numbered_symbols(2, 2), 1, [](std::size_t, std::size_t x) {
    return std::vector<Branch>{{Output(0), State(0), 0.3 + 0.2 * x},
                               {Output(1), State(0), 0.7 - 0.2 * x}};
  });
  return simulated_log(coin, {steps, episode_length, seed});
}

/// What y(t) may depend on, straight from the definition. -1 lies before the reset.
std::vector<int> context(const Traces& log, const Run& run, int t, const Window& window) {
  std::vector<int> symbols{std::min<int>(t, window.depth())};
  for (int i = t - window.delay; i > t - int(window.delay + window.inputs); --i) {
    symbols.push_back(i < 0 ? -1 : int(log.steps[run.events[i]].input));
  }
  for (int i = t - 1; i >= t - int(window.outputs); --i) {
    symbols.push_back(i < 0 ? -1 : int(log.steps[run.events[i]].output));
  }
  return symbols;
}

double chance(const Model& model, State state, Step step) {
  for (const Branch& branch : model.row(state, step.input)) {
    if (branch.output == step.output) return branch.probability;
  }
  return 0;
}

/// Outputs the input of `delay` steps ago.
Model echo(std::size_t delay) {
  return make_plant(numbered_symbols(2, 2), 1U << delay, [&](std::size_t line, std::size_t x) {
    const std::size_t all = line | x << delay;
    return std::vector<Branch>{{Output(all & 1U), State(all >> 1U), 1}};
  });
}

}  // namespace

TEST_CASE("unreduced, unsmoothed probabilities are the frequencies of the definition") {
  Random random(5);
  for (int trial = 0; trial < 60; ++trial) {
    const Window window{1 + random.below(3), random.below(4), random.below(4)};
    CAPTURE(window.inputs);
    CAPTURE(window.outputs);
    CAPTURE(window.delay);
    const Traces log = noise(trial, 600, 12);
    std::map<std::vector<int>, std::map<std::size_t, double>> counts;
    for (const Run& run : log.runs) {
      for (int t = 0; t < int(run.events.size()); ++t) {
        ++counts[context(log, run, t, window)][log.steps[run.events[t]].output];
      }
    }

    const Model model = window_model(
        log, {{{window.inputs, window.outputs}}, window.delay, {Test::euclidean, -1}, 0});
    const Successors successor(model);
    for (const Run& run : log.runs) {
      State state = model.start.at(0).state;
      for (int t = 0; t < int(run.events.size()); ++t) {
        const Step step = log.steps[run.events[t]];
        auto& row = counts[context(log, run, t, window)];
        REQUIRE(chance(model, state, step) ==
                doctest::Approx(row[step.output] / (row[0] + row[1])));
        state = successor(state, step);
      }
    }
  }
}

TEST_CASE("only histories that occur are stored") {
  const auto counted = count_histories(noise(1, 100, 0), HistoryTree({41, 40, 0}, true));
  CHECK(counted.full_histories == 60);
}

TEST_CASE(
    "an unbroken log starts on the empty history, and a surprise leads to the longest suffix") {
  // "ab" is always followed by c, "cb" by a; "bb" never occurs, and "b" alone is followed by
  // either.
  const Traces log = log_of("xxxxxxxxxxxxx", "abcbabcbabcba");
  const Model model = window_model(log, {{{0, 2}}, 0, {Test::euclidean, 0}, 0});
  const Successors successor(model);
  const Step a{Input(0), Output(0)}, b{Input(0), Output(1)}, c{Input(0), Output(2)};
  const State start = model.start.at(0).state;
  CHECK(chance(model, start, b) == doctest::Approx(6.0 / 13));
  const State after_ab = successor(successor(start, a), b);
  CHECK(chance(model, after_ab, c) == 1);
  CHECK(chance(model, successor(after_ab, b), c) == 0.5);
  CHECK(chance(model, successor(successor(successor(after_ab, b), c), b), a) == 1);
}

TEST_CASE("inputs in flight are part of the state, even in an order that the log never showed") {
  const Model plant = echo(10);
  const Model model = window_model(simulated_log(plant, {200, 0, 1}), {{{1, 0}}, 10, {}, 0});
  const Successors successor(model);
  const Traces fresh = simulated_log(plant, {500, 0, 2});
  State state = model.start.at(0).state;
  for (std::size_t t = 0; t < 500; ++t) {
    const Step step = fresh.steps[fresh.runs[0].events[t]];
    if (t >= 10) REQUIRE(chance(model, state, step) == 1);
    state = successor(state, step);
  }
}

TEST_CASE("smoothing moves a history seen once towards its suffix") {
  const Traces log = log_of("xxxxxxxx", "aaaaabba");
  const Model model = window_model(log, {{{0, 1}}, 0, {Test::euclidean, 0}, 2});
  const Step a{Input(0), Output(0)}, b{Input(0), Output(1)};
  const State after_b = Successors(model)(model.start.at(0).state, b);
  CHECK(chance(model, after_b, a) == doctest::Approx((1 + 2 * 6.0 / 8) / (2 + 2)));
}

TEST_CASE("each test agrees with a reference value") {
  const Comparison two{{{30, 15}, {10, 25}}, {2}};
  // Pearson's statistic is 80/7 on one degree of freedom; D is 3/8 at an effective size of 20.
  CHECK(p_value(Test::chi_squared, two) ==
        doctest::Approx(std::erfc(std::sqrt(40.0 / 7))).scale(0));
  CHECK(p_value(Test::kolmogorov_smirnov, two) == doctest::Approx(2 * std::exp(-5.625)).scale(0));
  CHECK(euclidean_distance(two) == doctest::Approx(0.375 * std::sqrt(2)));
  // With equal samples the intervals touch at the pooled 9/16, where z squared is 40/7.
  CHECK(p_value(Test::multinomial, two) ==
        doctest::Approx(std::erfc(std::sqrt(20.0 / 7))).scale(0));
  for (const Test test : {Test::chi_squared, Test::kolmogorov_smirnov, Test::multinomial}) {
    CHECK(p_value(test, {{{5, 9}}, {1}}) == 1);
  }
}

TEST_CASE("histories that agree exactly on hundreds of outputs are alike") {
  for (const std::size_t outputs : {359, 4'000}) {
    const Comparison same{std::vector(outputs, CountPair{3, 3}), {outputs}};
    CHECK(p_value(Test::chi_squared, same) == 1);
    CHECK(p_value(Test::multinomial, same) == doctest::Approx(1));
  }
}

}  // namespace xieta::test
