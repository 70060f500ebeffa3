#include "learn/held_out.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "markov/replay.hpp"
#include "support/random.hpp"

namespace xieta {
namespace {

/// A log is sampled and halved in this many stretches. They are long, so that the halves differ if
/// the plant drifts.
constexpr std::size_t stretches = 20;

/// Cuts runs into pieces of at most `length` steps, and keeps the pieces that pass `keep(number,
/// steps before it)`. Neighbours that both stay are one run again.
template <class Keep>
Traces select(const Traces& traces, std::size_t length, Keep keep) {
  Traces result = traces.empty_slice();
  std::size_t piece = 0, before = 0;
  for (const auto& [events, from_reset] : traces.runs) {
    bool joined = false;
    for (std::size_t begin = 0; begin < events.size(); begin += length) {
      const auto part = events.subspan(begin, std::min(length, events.size() - begin));
      const bool kept = keep(piece++, before);
      before += part.size();
      if (kept && joined) {
        auto& last = result.runs.back().events;
        last = {last.data(), last.size() + part.size()};
      } else if (kept) {
        result.runs.push_back({part, from_reset && begin == 0});
      }
      joined = kept;
    }
  }
  return result;
}

/// Halves are fair while the shorter has one in so many of the steps.
constexpr std::size_t slack = 3;

bool is_fair(const std::array<Traces, 2>& halves) {
  const std::size_t first = halves[0].length(), second = halves[1].length();
  return slack * std::min(first, second) >= first + second;
}

}  // namespace

Traces sample(const Traces& traces, std::size_t steps) {
  const double share = static_cast<double>(steps) / traces.length();
  if (share >= 1) return traces;
  return select(traces, std::max<std::size_t>(steps / stretches, 1),
                [&](std::size_t piece, std::size_t) {
                  return std::ceil((piece + 1) * share) > std::ceil(piece * share);
                });
}

Fold make_fold(const Traces& traces, std::size_t part) {
  const std::size_t length =
      std::max<std::size_t>((traces.length() + 2 * fold_count - 1) / (2 * fold_count), 1);
  const auto held_out = [&](std::size_t piece, std::size_t) {
    return piece % fold_count == fold_count - 1 - part;
  };
  return {select(traces, length, std::not_fn(held_out)), select(traces, length, held_out)};
}

std::array<Traces, 2> random_halves(const Traces& traces, std::uint64_t seed) {
  const std::size_t length = (traces.length() + stretches - 1) / stretches;
  Random random(seed);
  std::vector<bool> first;
  for (std::size_t wanted = stretches / 2; first.size() < stretches;) {
    first.push_back(random.below(stretches - first.size()) < wanted);
    wanted -= first.back() ? 1 : 0;
  }
  const auto in_first = [&](std::size_t, std::size_t before) -> bool {
    return first[before / length];
  };
  const auto dealt = [&](std::size_t longest) {
    return std::array{select(traces, longest, in_first),
                      select(traces, longest, std::not_fn(in_first))};
  };
  // Episodes stay whole where they can, but a few long ones may all fall to one side.

  auto halves = dealt(traces.runs.size() < stretches ? length : slack * length);
  return is_fair(halves) ? halves : dealt(length);
}

std::array<Traces, 2> halves_by_device(const Traces& traces, std::span<const std::size_t> devices,
                                       std::uint64_t seed) {
  std::vector<std::size_t> lengths(devices.back() + 1);
  for (std::size_t i = 0; i < devices.size(); ++i)
    lengths[devices[i]] += traces.runs[i].events.size();
  // In random order, each device joins the half that is shorter so far.
  Random random(seed);
  std::vector<std::pair<double, std::size_t>> order;
  while (order.size() < lengths.size()) order.emplace_back(random.unit(), order.size());
  std::ranges::sort(order);
  std::vector<std::size_t> sides(lengths.size());
  std::array<std::size_t, 2> totals{};
  for (const auto& [key, device] : order) {
    sides[device] = totals[0] <= totals[1] ? 0 : 1;
    totals[sides[device]] += lengths[device];
  }
  std::array halves{traces.empty_slice(), traces.empty_slice()};
  for (std::size_t i = 0; i < devices.size(); ++i)
    halves[sides[devices[i]]].runs.push_back(traces.runs[i]);
  return is_fair(halves) ? halves : random_halves(traces, seed);
}

Traces last_part(const Traces& traces, const Log& log) {
  Traces part = traces.empty_slice();
  const std::size_t length = traces.length();
  for (const auto& [events, from_reset] : traces.runs) {
    const std::size_t place = traces.place(events.front()), device = log.device_at(place);
    const std::size_t begin = log.devices.empty() ? 0 : log.devices[device].first_step;
    const std::size_t end =
        device + 1 < log.devices.size() ? log.devices[device + 1].first_step : length;
    const std::size_t skipped = std::max(end - (end - begin) / recent_parts, place) - place;
    if (skipped < events.size())
      part.runs.push_back({events.subspan(skipped), from_reset && skipped == 0});
  }
  return part;
}

std::vector<double> block_losses(const Fitted& fitted, const Traces& traces, std::size_t blocks) {
  const double floor = surprise_chance / traces.symbols.outputs.size();
  const std::size_t length = traces.length();
  std::vector<double> losses(std::min(blocks, length));
  replay(fitted.model, fitted.delay, traces, [&](const Replayed& seen) {
    losses[seen.time * losses.size() / length] -=
        std::log((1 - surprise_chance) * seen.chance + floor) * losses.size() / length;
  });
  return losses;
}

}  // namespace xieta
