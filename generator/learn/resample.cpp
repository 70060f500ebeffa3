
#include "learn/held_out.hpp"
#include "learn/stages.hpp"

namespace xieta {

std::vector<Fitted> half_sample_replicates(const Log& log, const std::vector<Method>& methods,
                                           std::uint64_t seed, const Workers& workers) {
  constexpr std::size_t most_steps = 2'000'000;  // sampling a longer log only widens the intervals
  const Traces part = sample(log.traces, most_steps);
  return workers.map("learning from halves", 2 * split_count, [&](std::size_t i) {
    const std::size_t split = i / 2, side = i % 2;
    const std::uint64_t split_seed = seed * split_count + split;
    const Traces half = random_halves(part, split_seed)[side];
    const Traces start = sample(half, steps_to_race);
    Fit fit = methods[split % methods.size()](start, 2 * split_seed + side);
    Fitted fitted =
        start.length() < half.length() ? fit.refit(half).fitted : std::move(fit.learned.fitted);
    add_means(fitted, half, log);
    return fitted;
  });
}

}  // namespace xieta
