#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/evidence.hpp"
#include "learn/stages.hpp"
#include "support/moments.hpp"

namespace xieta {
namespace {

/// A lifetime follows this many steps one by one, and is geometric from there on.
constexpr std::size_t opening_steps = 256;
/// A step is an ending if chance would make it always the last at most this often.
constexpr double false_ending = 1e-5;
/// Episodes shorter than this cannot show whether a plant stayed in one state.
constexpr std::size_t shortest_stay = 50;
/// The correlation between two halves of episodes from which they stayed in different states.
constexpr double staying_correlation = 0.5;
/// The search for a controller loses sight of rarer moves than this.
constexpr double least_move_chance = 1e-3;

struct Episode {
  std::span<const Event> events;
  bool is_complete;  ///< Whether a reset followed. Otherwise the log just stopped.
};

/// Breaks in an episode's history are ignored.
std::vector<Episode> episodes_of(const Log& log) {
  std::vector<Episode> episodes;
  const Run* previous = nullptr;
  for (const Run& run : log.traces.runs) {
    if (run.from_reset) {
      if (!episodes.empty())
        episodes.back().is_complete = log.device_of(run) == log.device_of(*previous);
      episodes.push_back({run.events, false});
    } else if (!episodes.empty()) {
      auto& events = episodes.back().events;
      events = {events.data(), events.size() + run.events.size()};
    }
    previous = &run;
  }
  return episodes;
}

/// By step of the opening, and last for all later ones: how many episodes took it, and how many
/// stopped there.
struct LifeTable {
  std::vector<double> at_risk = std::vector<double>(opening_steps + 1);
  std::vector<double> stops = at_risk;

  /// An episode that is not `cut` says nothing about what would have followed its last step.
  void add(std::size_t length, bool cut) {
    const std::size_t exposed = cut ? length : length - 1;
    for (std::size_t t = 0; t < std::min(exposed, opening_steps); ++t) ++at_risk[t];
    at_risk.back() += exposed - std::min(exposed, opening_steps);
    if (cut) ++stops[std::min(length - 1, opening_steps)];
  }
  double overall_hazard() const {
    return (std::reduce(stops.begin(), stops.end()) + 1) /
           (std::reduce(at_risk.begin(), at_risk.end()) + 2);
  }
};

/// A step that nothing ever followed is tested against the chance that other steps had of being the
/// last at that time. Where no step with its output was followed, those share their evidence.
void mark_endings(const Traces& log, const std::vector<Episode>& episodes, Origin& origin) {
  std::vector<bool> followed(log.steps.size()), output_followed(log.symbols.outputs.size());
  for (const Run& run : log.runs) {
    for (const Event event : run.events.first(run.events.size() - 1)) {
      followed[event] = output_followed[log.steps[event].output] = true;
    }
  }
  LifeTable others;
  for (const auto& [events, is_complete] : episodes) {
    others.add(events.size(), is_complete && followed[events.back()]);
  }
  std::vector<double> by_event(log.steps.size()), by_output(log.symbols.outputs.size());  // in nats
  for (const auto& [events, is_complete] : episodes) {
    if (!is_complete || followed[events.back()]) continue;
    const std::size_t t = std::min(events.size() - 1, opening_steps);
    const double hazard =
        std::max(others.stops[t] / std::max(others.at_risk[t], 1.0), others.overall_hazard());
    by_event[events.back()] -= std::log(hazard);
    by_output[log.steps[events.back()].output] -= std::log(hazard);
  }
  for (Event event : ids<Event>(log.steps.size())) {
    const Output output = log.steps[event].output;
    const double evidence = output_followed[output] ? by_event[event] : by_output[output];
    origin.steps[event].ends = evidence > std::log(log.steps.size() / false_ending);
  }
}

bool is_ending(const Event& step, const Log& log, const Origin& origin) {
  return origin.steps[step].ends ||
         (!log.stated_ends.empty() && log.stated_ends[log.traces.place(step)]);
}

/// The step, other than an ending, that most clearly makes episodes stop: a log-rank test against
/// other steps of the same age, with Bernstein's bound on the chance.
std::optional<Event> risky_step(const Log& log, const std::vector<Episode>& episodes,
                                const Origin& origin) {
  const auto for_each_exposure = [&](const auto& visit) {
    for (const auto& [events, is_complete] : episodes) {
      for (std::size_t t = 0; t + 1 < events.size(); ++t) visit(t, events[t], 0);
      if (is_complete && !is_ending(events.back(), log, origin))
        visit(events.size() - 1, events.back(), 1);
    }
  };
  std::vector<Moments> hazards;  // by age
  for_each_exposure([&](std::size_t age, Event, double stops) {
    if (age == hazards.size()) hazards.emplace_back();
    hazards[age].add(stops);
  });
  std::vector<double> excess(origin.steps.size()), variance(excess.size());
  for_each_exposure([&](std::size_t age, Event event, double stops) {
    excess[event] += stops - hazards[age].mean;
    variance[event] += hazards[age].variance();
  });
  std::optional<Event> clearest;
  double most = std::log(excess.size() / false_ending);  // in nats
  for (Event event : ids<Event>(excess.size())) {
    if (excess[event] <= 0) continue;
    const double evidence = std::pow(excess[event], 2) / 2 / (variance[event] + excess[event] / 3);
    if (evidence > most) std::tie(clearest, most) = std::pair(event, evidence);
  }
  return clearest;
}

/// The Kaplan-Meier estimate, in which an ending is a censored time.
Lifetime lifetime_of(const Log& log, const std::vector<Episode>& episodes, const Origin& origin) {
  const auto has_ended = [&](const Episode& episode) {
    return is_ending(episode.events.back(), log, origin);
  };
  const bool has_endings = std::ranges::any_of(episodes, has_ended);
  LifeTable table;
  for (const Episode& episode : episodes) {
    table.add(episode.events.size(), !has_ended(episode) && (episode.is_complete || !has_endings));
  }
  Lifetime lifetime;
  // Each step of the opening costs a sweep, so it ends with its last stop.
  std::size_t length = opening_steps;
  while (length > 0 && table.stops[length - 1] == 0)
    table.at_risk.back() += table.at_risk[--length];
  for (std::size_t t = 0; t < length; ++t) {
    lifetime.opening.push_back(1 - table.stops[t] / table.at_risk[t]);
  }
  const double hazard =
      table.stops.back() > 0 ? table.stops.back() / table.at_risk.back() : table.overall_hazard();
  lifetime.later = std::min(1 - hazard, longest_episode_discount);
  return lifetime;
}

/// By event, how much more often than its base rate it came, for each step.
std::vector<double> excess_rates(std::span<const Event> events, const Traces& log,
                                 const std::vector<double>& base) {
  std::vector<double> excess(log.steps.size()), tries(log.symbols.inputs.size());
  for (const Event event : events) {
    excess[event] += 1.0 / events.size();
    tries[log.steps[event].input] += 1.0 / events.size();
  }
  for (Event event : ids<Event>(excess.size()))
    excess[event] -= tries[log.steps[event].input] * base[event];
  return excess;
}

/// If most of the log is in long episodes whose two halves depart from the base rates in the same
/// way, each stayed in a state of its own. One move in such an episode's length is then assumed.
double move_chance(const Traces& log, const std::vector<Episode>& episodes) {
  const std::vector<double> base = base_rates(log);
  double steps = 0, count = 0, agreement = 0, squares = 0;
  for (const auto& [events, is_complete] : episodes) {
    if (events.size() < shortest_stay) continue;
    const auto early = excess_rates(events.first(events.size() / 2), log, base);
    const auto late = excess_rates(events.subspan(events.size() / 2), log, base);
    for (std::size_t e = 0; e < early.size(); ++e) {
      agreement += events.size() * early[e] * late[e];
      squares += events.size() * (early[e] * early[e] + late[e] * late[e]) / 2;
    }
    steps += events.size();
    ++count;
  }
  // Chance alone gives each episode squares of at most 2.
  constexpr double beyond_chance = 4;
  const bool stayed = 2 * steps > log.length() && count > 1 &&
                      agreement > beyond_chance * std::sqrt(count) &&
                      agreement > staying_correlation * squares;
  return stayed ? std::max(count / steps, least_move_chance) : 0;
}

}  // namespace

void describe_episodes(const Log& log, Origin& origin) {
  const std::vector<Episode> episodes = episodes_of(log);
  if (episodes.size() < 2) return;
  mark_endings(log.traces, episodes, origin);
  origin.lifetime = lifetime_of(log, episodes, origin);
  origin.risky_step = risky_step(log, episodes, origin);
  origin.move_chance = move_chance(log.traces, episodes);
}

}  // namespace xieta
