#include "plan/budget/long_run.hpp"

#include <map>

#include "markov/loop.hpp"
#include "markov/recurrence.hpp"
#include "plan/exact/closed_loop.hpp"

namespace xieta {
namespace {

constexpr double rounding = 1e-9;

/// The largest reward in size, among the inputs that are not all far below the others. So a huge
/// penalty that is easy to avoid loosens nothing.
double reward_unit_of(const Model& model) {
  const Interval usual = usual_range(ranges_by_input(model, rewards_of(model)));
  return unit_of(Values{usual.low, usual.high});
}

}  // namespace

LongRunEvaluator::LongRunEvaluator(const Model& model, const Task& task, const Budgets& stated)
    : upper_ends_(stated.upper_ends), lifetime_(stated.lifetime) {
  PricedModel priced = with_task(PricedModel{model, stated.stated}, task);
  product = std::move(priced.model);
  budgets = std::move(priced.budgets);
  reward_unit = reward_unit_of(product);
  for (const Budget& budget : budgets) cost_units.push_back(unit_of(budget.costs));
}

Averages LongRunEvaluator::averages(const Controller& controller) const {
  const Loop loop = close_loop(product, controller, 0, Reading::probabilities);
  std::map<Index, Averages> worst;  // by component
  for (const auto& [pairs, shares] : recurrent_classes(loop.game)) {
    Averages here{0, Values(budgets.size())};
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const double share = shares[i];
      for_each_branch(product, controller, loop.pairs[pairs[i]],
                      [&](Node, const Branch& branch, double probability) {
                        here.reward += share * probability * branch.reward;
                        for (std::size_t k = 0; k < budgets.size(); ++k) {
                          here.costs[k] +=
                              share * probability * budgets[k].costs[product.place(branch)];
                        }
                      });
    }
    Averages& kept =
        worst.try_emplace(product.component(loop.pairs[pairs.front()].state), here).first->second;
    kept.reward = std::min(kept.reward, here.reward);
    for (std::size_t k = 0; k < budgets.size(); ++k) {
      kept.costs[k] = std::max(kept.costs[k], here.costs[k]);
    }
  }
  Averages mean{0, Values(budgets.size())};
  for (const auto& [state, weight] : product.start) {
    const Averages& part = worst.at(product.component(state));
    mean.reward += weight * part.reward;
    for (std::size_t k = 0; k < budgets.size(); ++k) mean.costs[k] += weight * part.costs[k];
  }
  if (std::isfinite(lifetime_)) {
    mean.reward = controller_value(product, controller, 1 - 1 / lifetime_) / lifetime_;
  }
  if (upper_ends_) {
    std::ranges::transform(mean.costs, upper_ends_(controller), mean.costs.begin(),
                           std::ranges::max);
  }
  return mean;
}

bool LongRunEvaluator::meets_budgets(const Averages& averages) const {
  for (std::size_t k = 0; k < budgets.size(); ++k) {
    if (!(averages.costs[k] <= budgets[k].limit + rounding * cost_units[k])) return false;
  }
  return true;
}

}  // namespace xieta
