#include "value/measure.hpp"

#include <algorithm>

namespace xieta {

Measure discounted(const Problem& problem) { return {{{}, problem.task.discount()}}; }

Measure from_start(const Problem& problem) {
  return {discounted(problem).lifetime,
          problem.duration.empty() ? Measure::episode : Measure::time};
}

Measure long_run(const Problem& problem) {
  return {long_run_lifetime(), problem.duration.empty() ? Measure::step : Measure::time};
}

Measure spending_rate(const Ensemble& ensemble, const Problem& problem) {
  Measure measure = long_run(problem);
  const std::optional<Lifetime>& logged = ensemble.origin.lifetime;
  if (has_endings(ensemble, problem)) {
    measure.lifetime = logged.value_or(Lifetime{{}, longest_episode_discount});
  } else if (logged && logged->mean() < 2 * measure.lifetime.mean()) {
    measure.lifetime = *logged;
  }
  return measure;
}

Measure reward_rate(const Ensemble& ensemble, const Problem& problem) {
  Measure measure = spending_rate(ensemble, problem);
  if (has_endings(ensemble, problem) && problem.duration.empty()) measure.unit = Measure::episode;
  return measure;
}

bool has_endings(const Ensemble& ensemble, const Problem& problem) {
  return problem.ends || std::ranges::any_of(ensemble.origin.steps, &StepCount::ends);
}

}  // namespace xieta
