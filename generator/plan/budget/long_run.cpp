#include "plan/budget/long_run.hpp"

#include <map>

#include "markov/loop.hpp"
#include "markov/recurrence.hpp"

namespace xieta {
namespace {

constexpr double rounding = 1e-9;

Values rewards_of(const Model& model) {
  Values rewards(model.branches.size());
  std::ranges::transform(model.branches, rewards.begin(), &Branch::reward);
  return rewards;
}

}  // namespace

LongRunEvaluator::LongRunEvaluator(const Model& model, const Task& task, std::vector<Budget> stated)
    : product(with_task(model, task)),
      budgets(std::move(stated)),
      reward_unit(unit_of(rewards_of(product))) {
  for (Budget& budget : budgets) {
    Values costs;
    for (const auto& [pair, input, row] : product.all_rows()) {
      const std::size_t source =
          model.row_starts[model.row_index(State(pair / task.size()), input)];
      std::copy_n(budget.costs.begin() + source, row.size(), std::back_inserter(costs));
    }
    budget.costs = std::move(costs);
    cost_units.push_back(unit_of(budget.costs));
  }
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
  return mean;
}

bool LongRunEvaluator::meets_budgets(const Averages& averages) const {
  for (std::size_t k = 0; k < budgets.size(); ++k) {
    if (!(averages.costs[k] <= budgets[k].limit + rounding * cost_units[k])) return false;
  }
  return true;
}

}  // namespace xieta
