#include "value/fleet.hpp"

#include "value/replicates.hpp"
#include "value/valuation.hpp"

namespace xieta {
namespace {

/// How much more than the model's states explain a device spends, by the columns of a budget.
double cost_ratio(const Device& device, const BudgetRule& budget) {
  std::optional<double> ratio;
  for (const Charge& charge : budget.charges) {
    const auto found = device.ratios.find(charge.column);
    ratio = std::max(ratio.value_or(0), found == device.ratios.end() ? 1 : found->second);
  }
  return ratio.value_or(1);
}

}  // namespace

std::vector<DeviceFigures> device_figures(const Controller& controller, const Fitted& fitted,
                                          const Ensemble& ensemble, const Problem& problem) {
  std::vector<DeviceFigures> figures(fitted.device_states.size());
  if (figures.empty()) return figures;
  // With every state as a start, one solution serves all devices.
  Fitted anywhere = fitted;
  anywhere.model.start.clear();
  for (State state : fitted.model.states()) {
    anywhere.model.start.push_back({state, 1.0 / fitted.model.size()});
  }
  const PricedModel paying = with_task(priced_part(anywhere, ensemble, problem, 0), problem.pay);
  const Behaviour behaviour{.controller = controller};
  const Valuation valuation(behaviour, paying);
  const auto by_device = [&](std::span<const double> amounts, const Measure& measure) {
    const Values totals = valuation.totals(amounts, measure.lifetime);
    const Values units = valuation.units(measure);
    Values rates;
    for (const auto& states : fitted.device_states) {
      double total = 0, unit = 0;
      for (const auto& [state, share] : states) {
        total += share * totals[state];
        unit += share * units[state];
      }
      rates.push_back(total / unit);
    }
    return rates;
  };

  const Values rates = by_device(rewards_of(paying.model), reward_rate(ensemble, problem));
  for (std::size_t d = 0; d < figures.size(); ++d) figures[d].rate = rates[d];
  for (std::size_t k = 0; k < paying.budgets.size(); ++k) {
    const Values spent = by_device(paying.budgets[k].costs, spending_rate(ensemble, problem));
    for (std::size_t d = 0; d < figures.size(); ++d) {
      figures[d].spent.push_back(spent[d] *
                                 cost_ratio(ensemble.origin.devices[d], problem.budgets[k]));
    }
  }
  return figures;
}

}  // namespace xieta
