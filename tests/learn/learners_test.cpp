#include <doctest/doctest.h>

#include <cmath>
#include <sstream>

#include "domain/expand.hpp"
#include "emit/saved_model.hpp"
#include "learn/held_out.hpp"
#include "learn/learn.hpp"
#include "learn/window/choose.hpp"
#include "markov/replay.hpp"
#include "markov/simulation.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

/// Input 0 toggles a mode that only input 2 reveals, so no window is long enough.
Model toggle() {
  return make_plant(numbered_symbols(3, 3), 2, [](std::size_t mode, std::size_t x) {
    return std::vector<Branch>{{Output(x == 2 ? mode : 2), State(x == 0 ? 1 - mode : mode), 1}};
  });
}

/// Gilbert and Elliott's channel, which the input does not move.
Model bursty_channel() {
  return make_plant(numbered_symbols(2, 2), 2, [](std::size_t bad, std::size_t x) {
    const double loss = bad == 1 ? 0.6 + 0.2 * x : 0.05 + 0.1 * x;
    std::vector<Branch> row;
    for (const auto& [next, p] : {std::pair(bad, 0.97), std::pair(1 - bad, 0.03)}) {
      row.push_back({Output(0), State(next), p * (1 - loss)});
      row.push_back({Output(1), State(next), p * loss});
    }
    return row;
  });
}

double loss_on(const Traces& log, const Model& model) {
  return block_losses({model}, log, 1).front();
}

/// How much worse than the plant itself a model predicts a fresh log, in nats a step.
double excess_loss(const Ensemble& learned, const Model& plant, double episode_length) {
  Traces fresh = simulated_log(plant, {5'000, episode_length, 99});
  const double own = loss_on(fresh, expanded(learned));
  fresh.runs.front().from_reset = true;
  return own - loss_on(fresh, plant);
}

double share_of(const Traces& log, Input input) {
  double count = 0;
  for (const Run& run : log.runs) {
    count +=
        std::ranges::count(run.events, input, [&](Event event) { return log.steps[event].input; });
  }
  return count / log.length();
}

std::string saved(const Ensemble& ensemble) {
  std::ostringstream text;
  write_saved_model(text, ensemble);
  return text.str();
}

Ensemble learn(const Traces& log, const LearnOptions& options, const Workers& workers) {
  return learn(Log{log}, options, workers);
}

}  // namespace

TEST_CASE("the likelihood is the sum over all paths of hidden states") {
  const Model plant = bursty_channel();
  Traces log = simulated_log(plant, {8, 0, 3});
  log.runs[0].from_reset = true;
  double total = 0;
  for_each_pick(std::vector<std::size_t>(8, 2), [&](const std::vector<std::size_t>& path) {
    double chance = 1;
    for (std::size_t t = 0; t < path.size(); ++t) {
      const auto [input, output] = log.steps[log.runs[0].events[t]];
      chance *= plant.row(State(t == 0 ? 0 : path[t - 1]), input)[2 * output + path[t]].probability;
    }
    total += chance;
  });
  CHECK(-8 * loss_on(log, plant) == doctest::Approx(std::log(total)).epsilon(0.005));
}

TEST_CASE("each step is held out in exactly one fold") {
  for (const double episode_length : {0, 7}) {
    const Traces log = simulated_log(toggle(), {503, episode_length, 1});
    std::vector<int> times(503);
    for (std::size_t part = 0; part < fold_count; ++part) {
      const Fold fold = make_fold(log, part);
      CHECK(fold.training.length() + fold.held_out.length() == 503);
      for (const Run& run : fold.held_out.runs) {
        for (const Event& event : run.events) ++times.at(&event - log.storage.get());
      }
    }
    CHECK(times == std::vector(503, 1));
  }
}

TEST_CASE("the window learner finds a long delay, and keeps only the histories that matter") {
  // The output is 1 just when the last six inputs to arrive were all 1.
  const Model plant =
      make_plant(numbered_symbols(2, 2), 6 << 5, [](std::size_t state, std::size_t x) {
        const std::size_t line = (state & 31U) | x << 5U;
        const std::size_t streak = (line & 1U) == 1 ? (state >> 5U) + 1 : 0;
        return std::vector<Branch>{
            {Output(streak == 6), State(std::min<std::size_t>(streak, 5) << 5U | line >> 1U), 1}};
      });
  const Ensemble learned = learn(simulated_log(plant, {20'000}), {Learner::window}, {});
  CHECK(learned.selection->figures.at("delay") == 5);
  CHECK(learned.selection->figures.at("histories") <= 8);
  CHECK(excess_loss(learned, plant, 0) < 0.002);
}

TEST_CASE("a delay of 16 is found, and one that is given is kept or refused") {
  constexpr std::size_t delay = 16;
  const Model plant =
      make_plant(numbered_symbols(2, 2), 1U << delay, [](std::size_t line, std::size_t x) {
        const State next((line | x << delay) >> 1U);
        const double one = (line & 1U) == 1 ? 0.9 : 0.1;
        return std::vector<Branch>{{Output(0), next, 1 - one}, {Output(1), next, one}};
      });
  const Traces log = simulated_log(plant, {3'000});
  for (const LearnOptions& options : {LearnOptions{Learner::window},
                                      {Learner::window, {.delay = delay}},
                                      {Learner::merge, {.delay = delay}}}) {
    const Ensemble learned = learn(log, options, {});
    CHECK(learned.selection->figures.at("delay") == delay);
    CHECK(learned.components.front().model.size() <= 4);
    CHECK(excess_loss(learned, plant, 0) < 0.01);
  }
  CHECK_THROWS_WITH(learn(log, {Learner::window, {.delay = 40}}, {}),
                    doctest::Contains("in flight"));
}

TEST_CASE("a model with a delay predicts alike before and after it is expanded") {
  Random random(3);
  for (const std::size_t delay : {1, 2, 4}) {
    const Symbols symbols = numbered_symbols(2, 3);
    Fitted fitted{coarse_model(random, 4, 3, 3), delay};
    fitted.model.symbols = delayed_symbols(symbols);
    const Model wide = expanded({.symbols = symbols, .components = {fitted}});
    const Traces log = simulated_log(wide, {400, 20, delay});
    CHECK(block_losses(fitted, log, 1).front() == doctest::Approx(loss_on(log, wide)));
    CHECK(loss_on(log, wide) < std::log(3));
  }
}

TEST_CASE("avoided inputs lose their evidence, however many sets of them there are") {
  // The state is the last step, and each step has a set of its own: 11 million pairs with a branch.
  constexpr std::size_t symbols = 15;
  Ensemble ensemble = ensemble_of(make_plant(
      numbered_symbols(symbols, symbols), symbols * symbols, [](std::size_t, std::size_t x) {
        std::vector<Branch> row;
        for (Output y : ids<Output>(symbols))
          row.push_back({y, State(x * symbols + y), 1.0 / symbols, 0, 9});
        return row;
      }));
  for (std::size_t step = 0; step < symbols * symbols; ++step) {
    StepCount& entry = ensemble.origin.steps.emplace_back(
        StepCount{{Input(step / symbols), Output(step % symbols)}, 1});
    for (Input x : ids<Input>(symbols)) {
      if ((step >> x & 1U) == 1) entry.avoided.push_back(x);
    }
  }
  const Model model = expanded(ensemble);
  const State after_step_5 = model.row(model.start.front().state, Input(0))[5].next;
  for (Input x : ids<Input>(symbols)) {
    CHECK(evidence_of(model.row(after_step_5, x)) == (x == 0 || x == 2 ? 0 : 9 * symbols));
  }
}

TEST_CASE("no delay is found where inputs do nothing") {
  const Model plant = make_plant(numbered_symbols(2, 2), 2, [](std::size_t last, std::size_t) {
    const double one = last == 1 ? 0.9 : 0.1;
    return std::vector<Branch>{{Output(0), State(0), 1 - one}, {Output(1), State(1), one}};
  });
  int suggested = 0;
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    const Traces log = simulated_log(plant, {1'000, 0, seed});
    if (apparent_delay(log) < 2) continue;
    ++suggested;
    CHECK(learn(log, {Learner::window}, {}).selection->figures.at("delay") == 0);
  }
  CHECK(suggested > 0);
}

TEST_CASE("merging finds a mode that outlasts any window, with resets or without") {
  for (const double episode_length : {25, 0}) {
    CAPTURE(episode_length);
    const Traces log = simulated_log(toggle(), {4'000, episode_length, 1});
    const Ensemble merged = learn(log, {Learner::merge}, {});
    CHECK(is_tracked(expanded(merged)));
    CHECK(merged.selection->figures.at("reduced_states") == 2);
    CHECK(excess_loss(merged, toggle(), episode_length) < 0.002);
    CHECK(excess_loss(learn(log, {Learner::window}, {}), toggle(), episode_length) > 0.01);
  }
}

TEST_CASE("auto prefers a hidden model of a bursty channel, on any number of threads") {
  const Traces log = simulated_log(bursty_channel(), {3'000});
  const Ensemble learned = learn(log, {.resample = true}, {1});
  CHECK(learned.selection->learner == "hidden");
  CHECK(learned.selection->description.find("that the input does not move") != std::string::npos);
  CHECK(excess_loss(learned, bursty_channel(), 0) < 0.005);
  CHECK(saved(learn(log, {.resample = true}, {3})) == saved(learned));
  CHECK(is_tracked(learned_model(log, {.tracked_only = true})));
}

TEST_CASE("auto keeps to one tracked model where that is exact") {
  CHECK(is_tracked(learned_model(simulated_log(tit_for_two_tats(), {1'000, 20}), {})));
}

TEST_CASE("every learner takes a log of any length") {
  for (const Learner learner :
       {Learner::automatic, Learner::window, Learner::merge, Learner::hidden}) {
    for (const std::size_t steps : {1, 2, 5, 39, 41, 70}) {
      for (const double episode_length : {0, 1, 4}) {
        const Traces log = simulated_log(toggle(), {steps, episode_length, steps});
        // Only input 2 has two answers. Guessing among all three would lose log 3 on every step.
        const double uncertain = share_of(log, Input(2));
        CHECK(loss_on(log, learned_model(log, {learner})) < uncertain * std::log(2) + 0.1);
      }
    }
  }
}

}  // namespace xieta::test
