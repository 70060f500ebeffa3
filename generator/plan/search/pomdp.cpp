#include "plan/search/pomdp.hpp"

#include <algorithm>
#include <tuple>

namespace xieta {
namespace {

std::vector<Pomdp::Arrivals> arrivals_of(const Model& model, Input input) {
  std::vector<std::tuple<Output, State, State, double>> branches;
  for (State state : model.states()) {
    for (const Branch& b : model.row(state, input)) {
      branches.emplace_back(b.output, b.next, state, b.probability);
    }
  }
  std::ranges::sort(branches);
  std::vector<Pomdp::Arrivals> groups;
  for (const auto& [output, next, source, probability] : branches) {
    if (groups.empty() || groups.back().output != output || groups.back().next != next) {
      groups.push_back({output, next});
    }
    groups.back().sources.push_back({source, probability});
  }
  return groups;
}

Belief truncated(Belief belief, std::size_t count) {
  std::ranges::stable_sort(belief, std::greater(), &StateWeight::probability);
  belief.resize(std::min(belief.size(), count));
  std::ranges::sort(belief, {}, &StateWeight::state);
  return normalized(std::move(belief));
}

}  // namespace

Pomdp::Pomdp(const Model& plant, const Task& goal)
    : model(plant), task(goal), discount(goal.discount()), rewards(plant, goal) {
  for (Input input : model.symbols.inputs.all()) arrivals.push_back(arrivals_of(model, input));

  constexpr double anywhere = 1e-3;  // the chance of a state that random inputs would not reach
  constexpr std::size_t most_entries = 200'000;
  Belief prior;
  for (State state : model.states())
    prior.push_back({state, rewards.random_shares[state] + anywhere / states()});
  const Belief unknown =
      truncated(prior, most_entries / (model.symbols.inputs.size() * outputs()) + 1);
  for (Input input : model.symbols.inputs.all()) {
    for (Belief& belief : typical.emplace_back(outcomes(prior, input))) {
      belief = belief.empty() ? unknown : normalized(belief);
    }
  }
}

double Pomdp::reward(const Belief& belief, Mode mode, Input input) const {
  double total = 0;
  for (const auto& [state, probability] : belief) {
    total += probability * rewards.by_mode[mode][input][state];
  }
  return total;
}

}  // namespace xieta
