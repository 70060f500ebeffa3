#include "learn/stages.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "domain/expand.hpp"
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

std::vector<double> branch_means(const Model& model, const Traces& log,
                                 const std::vector<double>& values) {
  Fitted fitted{model};
  const Log measured{.traces = log, .measurements = {{"m", values}}};
  add_means(fitted, log, Refinement(measured));
  return fitted.means.at("m");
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

TEST_CASE("under a delay a cost is put down to the input that is sent, or that arrives") {
  // A rule keeps each input for a while, so that the two mostly agree.
  constexpr std::size_t delay = 3;
  Random random(1);
  std::string inputs = "a";
  while (inputs.size() < 2'000)
    inputs += random.unit() < 0.85 ? inputs.back() : "ab"[random.below(2)];
  std::vector<double> costs;
  for (std::size_t t = 0; t < inputs.size(); ++t) {
    costs.push_back((inputs[t] == 'b') + 10 * (t >= delay && inputs[t - delay] == 'b'));
  }
  const Log log{.traces = log_of(inputs, std::string(inputs.size(), 'y')),
                .measurements = {{"cost", costs}}};
  const Ensemble ensemble = learn(log, {Learner::merge, {.delay = delay}}, {});
  const auto [model, means] = expanded(ensemble.components, ensemble, ensemble.symbols);
  const std::string sent = "aaabbbbaaaab";
  State state = model.start.front().state;
  for (std::size_t t = 0; t < sent.size(); ++t) {
    const Branch& branch = model.row(state, Input(sent[t] == 'b')).front();
    const double cost = means.at("cost")[&branch - model.branches.data()];
    if (t >= delay) CHECK(std::abs(cost - (sent[t] == 'b') - 10 * (sent[t - delay] == 'b')) < 0.05);
    state = branch.next;
  }
}

TEST_CASE("under a delay, neither blank cells nor a log's first readings give a step its mean") {
  Random random(2);
  std::string inputs = "aa";
  std::vector<double> costs{500, 500};
  while (inputs.size() < 800) {
    inputs += "ab"[random.below(2)];
    costs.push_back(inputs.back() == 'a' ? 1 + (inputs[inputs.size() - 3] == 'a') : NAN);
  }
  const Log log{.traces = log_of(inputs, std::string(inputs.size(), 'y')),
                .measurements = {{"cost", costs}}};
  const Ensemble ensemble = learn(log, {Learner::merge, {.delay = 2}}, {});
  const auto [model, means] = expanded(ensemble.components, ensemble, ensemble.symbols);
  for (const auto& [state, input, row] : model.all_rows()) {
    const double mean = means.at("cost")[model.place(row.front())];
    CHECK((input == 1 ? mean == 0 : 0.99 < mean && mean < 2.01));
  }
}

}  // namespace xieta::test
