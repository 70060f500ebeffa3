#pragma once

#include "domain/problem.hpp"

namespace xieta {

/// One way to sum up what a controller earns or spends: the expected total over a lifetime, divided
/// by that of a unit.
struct Measure {
  enum Unit { episode, step, time };

  Lifetime lifetime;
  Unit unit = episode;
};

/// The discounted total from the start.
Measure discounted(const Problem& problem);
/// The same for each unit of time, if the problem has a duration. This is what planning aims at.
Measure from_start(const Problem& problem);
/// For each step or unit of time, in the long run.
Measure long_run(const Problem& problem);
/// For each step or unit of time, over episodes like the log's, or in the long run if it has none
/// or they are as long.
Measure spending_rate(const Ensemble& ensemble, const Problem& problem);
/// What the user will measure. It is spending_rate(), but where steps end episodes and no duration
/// is given, the total of an episode.
Measure reward_rate(const Ensemble& ensemble, const Problem& problem);

bool has_endings(const Ensemble& ensemble, const Problem& problem);

}  // namespace xieta
