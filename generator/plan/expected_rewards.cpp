#include "plan/expected_rewards.hpp"

#include <algorithm>
#include <cmath>

#include "domain/error.hpp"
#include "markov/occupancy.hpp"

namespace xieta {
namespace {

/// Rewards are clipped at g - this × (best - g), where g is the most that one input pays in every
/// state, and best the most that any step pays.
constexpr double outlier_distance = 3;
/// An input that was tried less than this share of the mean guarantees nothing: it may be luck.
constexpr double seldom = 0.1;
/// The occupancy of random inputs is only a prior, and so many sweeps are enough for that.
constexpr double random_sweeps = 120;

}  // namespace

void require_inputs_everywhere(const Model& model) {
  if (const auto missing = missing_row(model)) {
    throw BadInput(
        "state '{}' has no row for input '{}', which a controller that is unsure of the state may "
        "send; add one",
        model.name(missing->first), model.symbols.inputs[missing->second]);
  }
}

ExpectedRewards::ExpectedRewards(const Model& model, const Task& task)
    : safe_value(HUGE_VAL), random_shares(model.size()) {
  require_inputs_everywhere(model);
  Interval extremes{HUGE_VAL, -HUGE_VAL};
  const double usual_tries = evidence_of(model.branches) / model.symbols.inputs.size();
  double best_step = -HUGE_VAL, guaranteed = HUGE_VAL;
  for (Mode mode : task.modes()) {
    std::vector<Input>& allowed = choices.emplace_back();
    Matrix<double>& paid = by_mode.emplace_back(model.symbols.inputs.size(), model.size());
    double well_tried = -HUGE_VAL;
    for (Input input : model.symbols.inputs.all()) {
      if (!task.allows(mode, input) || model.row(State(0), input).empty()) continue;
      allowed.push_back(input);
      double tries = 0;
      for (State state : model.states()) {
        tries += evidence_of(model.row(state, input));
        for (const Branch& b : model.row(state, input)) {
          const double reward = b.reward + task.move(mode, {input, b.output}).reward;
          paid[input][state] += b.probability * reward;
          best_step = std::max(best_step, reward);
        }
      }
      const auto [least, most] = std::ranges::minmax(paid[input]);
      extremes = {std::min(extremes.low, least), std::max(extremes.high, most)};
      if (tries >= seldom * usual_tries) well_tried = std::max(well_tried, least);
    }
    if (allowed.empty()) {
      throw UnmetRequirement(
          "the model knows none of the inputs that the task allows; log those inputs");
    }
    guaranteed = std::min(guaranteed, well_tried);
    safe_value = std::min(safe_value, std::ranges::min(paid[safest(mode)]) / (1 - task.discount()));
  }
  const double floor = guaranteed - outlier_distance * std::max(best_step - guaranteed, 0.0);
  range = extremes.high - std::max(extremes.low, floor);

  const auto [drawn, sender] =
      with_drawn_inputs(with_task(model, task), [](State, Input) { return 1; });
  for (const Visit& visit :
       occupancy(drawn, sender, task.discount(), random_sweeps * drawn.branches.size())) {
    const std::size_t state = visit.state / task.size(), mode = visit.state % task.size();
    random_shares[state] += visit.share;
    for (const Input input : choices[mode]) {
      random_value += visit.share * std::max(by_mode[mode][input][state], floor) /
                      choices[mode].size() / (1 - task.discount());
    }
  }
}

Input ExpectedRewards::safest(Mode mode) const {
  return std::ranges::max(choices[mode], {},
                          [&](Input input) { return std::ranges::min(by_mode[mode][input]); });
}

double reward_level(const Model& model, const Task& task) {
  std::vector<double> least(model.symbols.inputs.size(), HUGE_VAL);
  for (const auto& [state, input, row] : model.all_rows()) {
    if (row.empty() || !task.allows(Mode(0), input)) continue;
    double mean = 0;
    for (const Branch& b : row) {
      mean += b.probability * (b.reward + task.move(Mode(0), {input, b.output}).reward);
    }
    least[input] = std::min(least[input], mean);
  }
  std::erase(least, HUGE_VAL);
  return least.empty() ? 0 : std::ranges::max(least);
}

}  // namespace xieta
