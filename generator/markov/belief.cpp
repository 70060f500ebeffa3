#include "markov/belief.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace xieta {
namespace {

/// The weight that a state needs to count, out of `total` on so many states.
double least_weight(double total, std::size_t states) {
  constexpr double underflow = 1e-200;
  return std::max(rare * total / std::sqrt(states), underflow);
}

/// Calls visit(next state, weight) for each way in which the step can happen.
void for_each_arrival(const Model& model, const Belief& belief, Step step, const auto& visit) {
  for (const auto& [state, probability] : belief) {
    const auto row = model.row(state, step.input);
    for (auto b = std::ranges::lower_bound(row, step.output, {}, &Branch::output);
         b != row.end() && b->output == step.output; ++b) {
      visit(b->next, probability * b->probability);
    }
  }
}

}  // namespace

Belief normalized(Belief belief) {
  normalize(belief);
  return belief;
}

Belief sparse_belief(std::span<const double> weights) {
  const double least = least_weight(std::reduce(weights.begin(), weights.end()), weights.size());
  Belief belief;
  for (State state : ids<State>(weights.size())) {
    if (weights[state] > least) belief.push_back({state, weights[state]});
  }
  return belief;
}

double overlap(const Belief& a, const Belief& b) {
  double shared = 0;
  for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end();) {
    if (i->state == j->state) shared += std::min(i->probability, j->probability);
    ++(i->state < j->state ? i : j);
  }
  return shared;
}

Belief by_state(Belief belief) {
  std::ranges::sort(belief, {}, &StateWeight::state);
  return belief;
}

double BeliefUpdate::operator()(const Belief& belief, Step step, Belief& next) {
  for_each_arrival(model_, belief, step, [&](State state, double weight) { add(state, weight); });
  return take(next);
}

std::vector<Belief> BeliefUpdate::outcomes(const Belief& belief, Input input) {
  // Rows are sorted by output, so one pass over each serves all the outputs.
  std::vector<std::span<const Branch>> rows;
  rows.reserve(belief.size());
  for (const StateWeight& entry : belief) rows.push_back(model_.row(entry.state, input));
  std::vector<Belief> outcomes(model_.symbols.outputs.size());
  for (Output output : model_.symbols.outputs.all()) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (auto& row = rows[i]; !row.empty() && row[0].output == output; row = row.subspan(1)) {
        add(row[0].next, belief[i].probability * row[0].probability);
      }
    }
    take(outcomes[output]);
  }
  return outcomes;
}

double BeliefUpdate::take(Belief& next) {
  double total = 0;
  for (const State state : reached_) total += weights_[state];
  const double least = least_weight(total, weights_.size());
  next.clear();
  next.reserve(reached_.size());
  for (const State state : reached_) {
    const double weight = std::exchange(weights_[state], 0);
    if (weight > least) next.push_back({state, weight});
  }
  reached_.clear();
  return total;
}

double chance_of(Step step, const Model& model, const Belief& belief) {
  double chance = 0;
  for_each_arrival(model, belief, step, [&](State, double weight) { chance += weight; });
  return chance;
}

}  // namespace xieta
