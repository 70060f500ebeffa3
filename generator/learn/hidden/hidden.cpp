#include "learn/hidden/hidden.hpp"

#include <fmt/core.h>

#include <memory>

#include "learn/delay.hpp"
#include "learn/held_out.hpp"
#include "learn/hidden/baum_welch.hpp"
#include "support/plural.hpp"

namespace xieta {
namespace {

constexpr std::size_t steps_to_refit = 2'000'000;
constexpr std::size_t whole_log = steps_to_refit;

/// How many updates a search and its settling get. Batches make those on a long log cheap.
struct Schedule {
  int searching, settling;
};
constexpr Schedule on_short_logs{80, 25}, on_long_logs{250, 12};
constexpr std::size_t long_log = 20'000, search_batch = 5'000;
/// A refit reads about this many steps, in so many passes.
constexpr std::size_t refit_steps = 6'000'000, fewest_passes = 4, most_passes = 60;
/// The least gain that keeps updates going, in nats a step.
constexpr double search_tolerance = 1e-5, refit_tolerance = 2e-6;

/// Heavy smoothing first keeps the search out of poor optima. Discounting counts then thins it out.
constexpr Smoothing searching{0, 0.7F, 1.5F};
constexpr Smoothing settling{0.5F, 0.2F, 0.2F};
constexpr Smoothing finished{0.2F, 0.3F, 0.3F};

Learned describe(const EdgeLog& log, const Counts& counts, std::size_t delay) {
  return {delayed(to_model(log, counts, finished), delay),
          "hidden",
          fmt::format("{} {}{}", counted(counts.size(), "state"), log.form.description(),
                      delay > 0 ? fmt::format(", and delay {}", delay) : ""),
          {{"hidden_states", counts.size()}, {"delay", delay}},
          log.form.drive == Form::itself};
}

}  // namespace

Fit fit_hidden(const Traces& traces, const HiddenSettings& settings, std::uint64_t seed) {
  const std::size_t delay = settings.delay;
  const auto log = std::make_shared<const EdgeLog>(without_delay(traces, delay), settings.form);
  Random random(seed);
  const auto counts = std::make_shared<Counts>(
      settings.origin ? counts_of(*log, settings.origin(log->traces), settings.size)
                      : random_counts(*log, settings.size, settings.shape, random));
  BaumWelch search(*log, counts->size());
  const Schedule schedule = traces.length() > long_log ? on_long_logs : on_short_logs;
  if (!settings.origin) {
    search.improve(*counts, searching, schedule.searching, search_tolerance, search_batch);
  }
  search.improve(*counts, settling, schedule.settling, search_tolerance, whole_log);

  const auto refit = [log, counts, delay](const Traces& all) {
    const EdgeLog longer(without_delay(sample(all, steps_to_refit), delay), log->form);
    Counts extended = carried_over(*counts, *log, longer);
    BaumWelch more(longer, extended.size());
    const int passes = std::clamp(refit_steps / longer.sequence.size(), fewest_passes, most_passes);
    more.improve(extended, settling, passes, refit_tolerance, whole_log);
    return describe(longer, extended, delay);
  };
  return {describe(*log, *counts, delay), refit, search.work()};
}

}  // namespace xieta
