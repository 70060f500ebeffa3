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
  Traces result{traces.symbols, traces.steps, {}, traces.storage};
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
  constexpr std::size_t slack = 3;
  auto halves = dealt(traces.runs.size() < stretches ? length : slack * length);
  const bool fair = slack * std::min(halves[0].length(), halves[1].length()) >= traces.length();
  return fair ? halves : dealt(length);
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
