#include "plan/search/shortlist.hpp"

#include <algorithm>

#include "plan/exact/policy.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_steps = 4'000;
constexpr std::size_t fewest_inputs = 16;

}  // namespace

Shortlist::Shortlist(const Pomdp& pomdp)
    : pomdp_(pomdp), length_(std::max(most_steps / pomdp.outputs(), fewest_inputs)) {
  const auto& inputs = pomdp.model.symbols.inputs;
  const Model product = with_task(pomdp.model, pomdp.task);
  const Policy policy = optimal_policy(product, pomdp.discount, Solver::automatic,
                                       pomdp.rewards.rough(pomdp.discount));
  best_if_seen_ = policy.inputs;
  if (inputs.size() <= length_) return;
  promise_ = {product.size(), inputs.size()};
  for (State pair : product.states()) {
    for (Input input : inputs.all()) {
      promise_[pair][input] = q_value(product, pomdp.discount, policy, pair, input);
    }
  }
}

std::vector<Input> Shortlist::operator()(const Belief& belief, Mode mode) const {
  std::vector<Input> inputs = pomdp_.rewards.choices[mode];
  if (inputs.size() <= length_) return inputs;
  std::vector<double> promise(promise_.columns());
  for (const auto& [state, probability] : belief) {
    add_scaled(promise, probability, promise_[pomdp_.task.pair(state, mode)]);
  }
  std::ranges::stable_sort(inputs, std::greater(), [&](Input input) { return promise[input]; });
  inputs.resize(length_);
  std::ranges::sort(inputs);
  return inputs;
}

}  // namespace xieta
