#include "plan/search/point_based.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/work.hpp"

namespace xieta {
namespace {

/// Random inputs first, to find where the rewards are; then ever closer to the policy itself.
struct Round {
  double exploration, budget_share;
};
constexpr std::array<Round, 3> rounds{{{1.0, 0.3}, {0.2, 0.3}, {0.05, 0.4}}};

ValueFunction worthless(const Pomdp& pomdp) {
  ValueFunction function{{}, {pomdp.states(), pomdp.task.size()}};
  for (Mode mode : pomdp.task.modes()) function.graph.push_back({mode});
  return function;
}

/// Lengthens the horizon until the values at these beliefs all rise alike, or the budget ends.
void iterate(const Pomdp& pomdp, const std::vector<BeliefPoint>& points, ValueFunction& function,
             double budget) {
  constexpr int max_steps = 200;
  constexpr double settled = 1e-3, sweeps_to_set_up = 3;
  constexpr int steps_per_choice = 3;  // choosing inputs costs far more than following them
  std::vector<Input> inputs(points.size());
  std::vector<double> values(points.size());
  for (int step = 0; step < max_steps && budget > 0; ++step) {
    const bool choose = step % steps_per_choice == 0;
    Lookahead lookahead(pomdp, function.graph, function.values);
    std::vector<PlanNode> graph;
    Interval rise{HUGE_VAL, -HUGE_VAL};
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto& [belief, mode, followed, outcomes] = points[i];
      auto [vertex, value] = choose
                                 ? lookahead.back_up(points[i])
                                 : lookahead.back_up(belief, mode, inputs[i], outcomes[inputs[i]]);
      rise = {std::min(rise.low, value - values[i]), std::max(rise.high, value - values[i])};
      std::tie(inputs[i], values[i]) = std::pair(vertex.input, value);
      graph.push_back(std::move(vertex));
    }
    std::ranges::sort(graph);
    graph.erase(std::unique(graph.begin(), graph.end()), graph.end());
    Sweep sweep(pomdp, graph);
    PairTable next(pomdp.states(), graph.size());
    sweep.backward(function.values, next);
    budget -= lookahead.work() + sweeps_to_set_up * sweep.work();
    function = {std::move(graph), std::move(next)};
    if (choose && step > 0 && rise.high - rise.low <= settled * pomdp.rewards.range) break;
  }
}

/// How many beliefs `budget` can carry through some twenty choices of inputs, each compared with
/// all.
std::size_t affordable_beliefs(const Pomdp& pomdp, const Shortlist& shortlist, double budget) {
  const std::vector<Input> inputs = shortlist(pomdp.model.start, Mode(0));
  constexpr double choices = 20, fewest = 30, most = 500, per_output = 0.15;
  double per_pair = per_output * inputs.size() * pomdp.outputs();
  for (const Input input : inputs) {
    for (const Belief& outcome : pomdp.outcomes(pomdp.typical[input][0], input)) {
      if (mass(outcome) > rare) per_pair += scalar_step + outcome.size();
    }
  }
  return std::clamp(std::sqrt(budget / (choices * per_pair)), fewest, most);
}

}  // namespace

BeliefPlanner::BeliefPlanner(const Pomdp& pomdp, double budget)
    : pomdp_(pomdp), shortlist_(pomdp), function_(worthless(pomdp)) {
  for (const auto& [exploration, share] : rounds) {
    const std::size_t beliefs = affordable_beliefs(pomdp, shortlist_, share * budget);
    iterate(pomdp, unrolled(beliefs, exploration).points, function_, share * budget);
  }
}

Unrolled BeliefPlanner::unrolled(std::size_t size, double exploration) const {
  Lookahead lookahead(pomdp_, function_.graph, function_.values);
  const auto greedy = [&](const BeliefPoint& point) {
    return lookahead.back_up(point).vertex.input;
  };
  return unroll(pomdp_, shortlist_, greedy, size, exploration);
}

}  // namespace xieta
