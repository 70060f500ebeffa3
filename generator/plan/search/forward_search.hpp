#pragma once

#include "plan/search/shrink.hpp"

namespace xieta {

struct TrialPlans {
  Plan compact;      ///< It may close loops that the search never meant.
  ValuedPlan exact;  ///< The search's own policy, of any size, and the least that it earns.
};

/// Plans by forward search value iteration (Shani et al. 2007). `size` is about the most nodes for
/// the compact plan. Each trial simulates the plant, mostly under a controller that sees the state,
/// and then backs up the beliefs on its way from the last to the first. So one trial carries the
/// worth of a goal all the way to the start, even if random inputs would never get there.
TrialPlans plan_by_trials(const Pomdp& pomdp, std::size_t size, double budget);

}  // namespace xieta
