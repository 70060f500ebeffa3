#include "assess/stages.hpp"

#include "plan/exact/policy.hpp"
#include "plan/minimize.hpp"
#include "plan/pessimism.hpp"
#include "plan/redirect.hpp"
#include "plan/search/point_based.hpp"

namespace xieta {
namespace {

/// Made as the real one is, in a fraction of the time.
Controller quick_design(const Model& model, const Task& stated) {
  const Task task = stated.lowered(reward_level(model, stated));
  constexpr std::size_t nodes = 32;
  constexpr double budget = 1.6e8;
  std::optional<Model> cautious;
  if (offers_inputs_everywhere(model)) {
    cautious = with_pessimism(model, task, with_task(model, task), ExpectedRewards(model, task));
  }
  const Model& planned = cautious ? *cautious : model;
  if (is_tracked(planned)) {
    const Policy policy = optimal_policy(with_task(planned, task), task.discount());
    return minimized(tracking_controller(planned, task, policy));
  }
  const Pomdp pomdp(planned, task);
  return to_controller(BeliefPlanner(pomdp, budget).plan(nodes + task.size()), model.symbols);
}

}  // namespace

// Each half's two values are subtracted, so it does not matter if one half favours all controllers.
double optimism_of(const std::array<PricedModel, 2>& halves, const Problem& problem, double price,
                   std::uint64_t seed) {
  const std::array<Behaviour, 2> planned{
      Behaviour{.controller = quick_design(at_price(halves[0], price), problem.task)},
      Behaviour{.controller = quick_design(at_price(halves[1], price), problem.task)}};
  double total = 0;
  for (const std::size_t side : {0, 1}) {
    const PricedModel paying = with_task(halves[side], problem.pay);
    const auto value = [&](const Behaviour& behaviour) {
      const Valuation valuation(behaviour, paying, seed);
      Values net = rewards_of(paying.model);
      if (!paying.durations.empty()) add_scaled(net, -price, paying.durations);
      return valuation.of(net, discounted(problem));
    };
    total += value(planned[side]) - value(planned[1 - side]);
  }
  return total / 2;
}

}  // namespace xieta
