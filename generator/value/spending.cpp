#include "value/spending.hpp"

#include <algorithm>
#include <cmath>

#include "value/fleet.hpp"
#include "value/replicates.hpp"

namespace xieta {
namespace {

/// What one model says, by budget.
struct Spent {
  Values means;
  Values quantiles;  ///< Over the devices. Empty without any.
};

Values quantiles_of(std::vector<DeviceFigures> devices) {
  Values quantiles(devices.empty() ? 0 : devices.front().spent.size());
  for (std::size_t k = 0; k < quantiles.size(); ++k) {
    const auto place =
        devices.begin() + std::lround(std::ceil(devices_within_budget * devices.size())) - 1;
    std::ranges::nth_element(devices, place, {}, [&](const auto& each) { return each.spent[k]; });
    quantiles[k] = place->spent[k];
  }
  return quantiles;
}

}  // namespace

std::vector<Spending> spending_of(const Controller& controller, const Ensemble& ensemble,
                                  const Problem& problem, const Workers& workers) {
  if (problem.budgets.empty()) return {};
  const Behaviour behaviour{.controller = controller};
  const Measure measure = spending_rate(ensemble, problem);
  const bool is_exact = basis_of(ensemble) == Basis::model;
  const auto spent_on = [&](const Valuation& valuation, const PricedModel& paying,
                            const Fitted& fitted) {
    Spent spent{{}, quantiles_of(device_figures(controller, fitted, ensemble, problem))};
    for (const Budget& budget : paying.budgets) {
      spent.means.push_back(valuation.of(budget.costs, measure));
    }
    return spent;
  };

  const PricedModel whole = with_task(priced(ensemble.whole(), ensemble, problem), problem.pay);
  const Valuation valuation(behaviour, whole, is_exact ? std::nullopt : std::optional(0));
  const Spent own = spent_on(valuation, whole, ensemble.whole().front());
  const std::vector<Spent> parts =
      workers.map("costing on replicates", is_exact ? 0 : 2 * split_count, [&](std::size_t i) {
        const Fitted half = replicate_pair(ensemble, i / 2)[i % 2];
        const PricedModel paying = with_task(priced_part(half, ensemble, problem, i), problem.pay);
        return spent_on(Valuation(behaviour, paying, i + 1), paying, half);
      });

  const Values uses = valuation.row_uses(measure);
  std::vector<Spending> spending(problem.budgets.size());
  for (std::size_t k = 0; k < spending.size(); ++k) {
    const Exposure exposure(whole.model, whole.budgets[k].costs, problem.budgets[k].charges,
                            ensemble);
    const auto samples_of = [&](Values Spent::*figures) {
      ValueSamples samples{.predicted = (own.*figures)[k],
                           .whole = (own.*figures)[k],
                           .unseen = unseen_terms(whole.model, uses, exposure)};
      for (const Spent& part : parts) {
        if (!(part.*figures).empty()) samples.replicates.push_back((part.*figures)[k]);
      }
      return samples;
    };
    const ValueSamples means = samples_of(&Spent::means);
    spending[k].mean = estimate(means);
    spending[k].mean_error = standard_error(means);
    if (!own.quantiles.empty()) spending[k].devices = estimate(samples_of(&Spent::quantiles));
  }
  return spending;
}

}  // namespace xieta
