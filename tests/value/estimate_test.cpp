#include "value/estimate.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "learn/stages.hpp"
#include "tests/support/plants.hpp"
#include "value/replicates.hpp"

namespace xieta::test {

TEST_CASE("an estimate follows the formula of the manual") {
  ValueSamples samples{.predicted = 11, .whole = 10};
  for (std::size_t split = 0; split < split_count; ++split) {
    samples.replicates.insert(samples.replicates.end(), {9, 3});
  }
  CHECK(standard_error(samples) == 5);
  const Estimate plain = estimate(samples);
  CHECK(plain.value == 10);
  CHECK(plain.high == doctest::Approx(10 + std::hypot(2.45 * 3, 4)));
  CHECK(plain.low == doctest::Approx(10 - std::hypot(2.45 * 3, 4)));

  samples.optimism = 6;
  samples.unseen = {3, 4};
  const Estimate wary = estimate(samples);
  CHECK(wary.value == 8);
  CHECK(wary.high - wary.value == doctest::Approx(std::hypot(std::hypot(2.45 * 3, 4), 9, 5)));
}

TEST_CASE("a coin's intervals are those of a binomial proportion, from its log or its counts") {
  constexpr int coins = 200, tosses = 4'000;
  constexpr double heads = 0.55;
  const Model coin = make_plant(numbered_symbols(1, 2), 1, [](std::size_t, std::size_t) {
    return std::vector<Branch>{{Output(0), State(0), 1 - heads}, {Output(1), State(0), heads}};
  });
  const double deviation = std::sqrt(heads * (1 - heads) / tosses);
  const LearnOptions options{Learner::window, {.history = std::pair(1, 0)}};
  const Method counting = [&](const Traces& half, std::uint64_t) {
    return Fit{learn_window(half, options.window)};
  };
  for (const bool from_log : {true, false}) {
    CAPTURE(from_log);
    int held = 0;
    double squares = 0, narrowest = HUGE_VAL;
    for (std::uint64_t seed = 0; seed < coins; ++seed) {
      const Log log{simulated_log(coin, {tosses, 0, seed})};
      Ensemble ensemble = learn(log, options, {});
      if (from_log)
        ensemble.replicates = half_sample_replicates(Refinement(log), {counting}, seed, {});
      ValueSamples samples{.whole = ensemble.components[0].model.branches[1].probability};
      for (std::size_t split = 0; split < split_count; ++split) {
        for (const Fitted& half : replicate_pair(ensemble, split)) {
          samples.replicates.push_back(half.model.branches[1].probability);
        }
      }
      const Estimate value = estimate(samples);
      held += value.low <= heads && heads <= value.high ? 1 : 0;
      squares += std::pow(standard_error(samples) / deviation, 2) / coins;
      narrowest = std::min(narrowest, (value.high - value.value) / deviation);
    }
    CHECK(held >= 0.9 * coins);
    CHECK(squares == doctest::Approx(1).epsilon(0.08));
    CHECK(narrowest > 0.4);
  }
}

}  // namespace xieta::test
