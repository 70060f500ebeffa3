#pragma once

#include <span>
#include <vector>

#include "domain/problem.hpp"

namespace xieta {

/// A model that pays a problem's measured rewards, and all else that the problem counts on each of
/// its branches.
struct PricedModel {
  Model model;
  std::vector<Budget> budgets;
  std::vector<double> durations;  ///< Empty unless the problem has a duration.
  std::vector<double> ends;       ///< 1 where the episode ends. Empty if it does nowhere.

  /// The same for another model, whose branches are copies of those at these places.
  PricedModel carried_to(Model other, std::span<const std::size_t> sources) const;
};

/// Tells the steps that always ended an episode of the ensemble's log. `symbols` must hold its own.
std::function<bool(Step)> logged_endings(const Ensemble& ensemble, const Symbols& symbols);

/// expanded(), at the problem's prices. The models must have the means that it names.
PricedModel priced(std::span<const Fitted> models, const Ensemble& ensemble,
                   const Problem& problem);

PricedModel with_task(const PricedModel& priced, const Task& task);

}  // namespace xieta
