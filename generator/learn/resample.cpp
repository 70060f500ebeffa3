#include "learn/held_out.hpp"
#include "learn/stages.hpp"

namespace xieta {

std::vector<Fitted> half_sample_replicates(const Refinement& fine,
                                           const std::vector<Method>& methods, std::uint64_t seed,
                                           const Workers& workers) {
  constexpr std::size_t most_steps = 2'000'000;  // sampling a longer log only widens the intervals
  const Traces part = sample(fine.traces, most_steps);
  std::vector<std::size_t> devices;  // by run
  for (const Run& run : part.runs)
    devices.push_back(fine.log.device_at(part.place(run.events.front())));
  return workers.map("learning from halves", 2 * split_count, [&](std::size_t i) {
    const std::size_t split = i / 2, side = i % 2;
    const std::uint64_t split_seed = seed * split_count + split;
    const Traces half = halves_by_device(part, devices, split_seed)[side];
    const Traces start = sample(half, steps_to_race);
    Fit fit = methods[split % methods.size()](start, 2 * split_seed + side);
    Fitted fitted = in_plain_symbols(
        start.length() < half.length() ? fit.refit(half).fitted : std::move(fit.learned.fitted),
        half, fine);
    place_devices(fitted, fine.log);
    return fitted;
  });
}

}  // namespace xieta
