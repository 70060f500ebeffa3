#include "assess/drift/excess.hpp"

#include <array>
#include <cmath>
#include <map>

#include "markov/replay.hpp"

namespace xieta {
namespace {

constexpr std::array ceilings{1.0, 0.5, 0.1};
constexpr std::size_t history_length = 2;

struct Tally {
  double ceiling = 1;
  std::size_t tries = 0;
  std::size_t seen = 0;
  double expected = 0;
  std::map<std::vector<Event>, std::size_t> histories;

  /// In standard deviations.
  double clarity() const {
    return seen == 0 ? -HUGE_VAL
                     : (seen - expected) / std::sqrt(1 + expected * (1 - expected / tries));
  }
};

}  // namespace

void count_excesses(std::vector<Excess>& excesses, const Model& model, const Traces& log) {
  if (excesses.empty()) return;
  std::vector<std::vector<Tally>> tallies(excesses.size());
  for (std::vector<Tally>& own : tallies) {
    for (const double ceiling : ceilings) own.push_back({ceiling});
  }
  replay(model, 0, log, [&](const Replayed& seen) {
    for (std::size_t i = 0; i < excesses.size(); ++i) {
      const Excess& excess = excesses[i];
      if (seen.step.input != excess.step.input || seen.time < excess.stretch.first ||
          seen.time > excess.stretch.last ||
          (excess.state && *excess.state != likeliest(seen.before))) {
        continue;
      }
      const double chance = std::min(chance_of(excess.step, model, seen.before), 1.0);
      for (Tally& tally : tallies[i]) {
        if (chance > tally.ceiling) continue;
        ++tally.tries;
        tally.expected += chance;
        if (seen.step.output != excess.step.output) continue;
        ++tally.seen;
        const auto recent = seen.run.last(std::min(seen.run.size(), history_length + 1));
        ++tally.histories[{recent.begin(), recent.end() - 1}];
      }
    }
  });
  for (std::size_t i = 0; i < excesses.size(); ++i) {
    const Tally& best = *std::ranges::max_element(tallies[i], {}, &Tally::clarity);
    Excess& excess = excesses[i];
    excess = {excess.step, excess.state, excess.stretch, best.ceiling,
              best.tries,  best.seen,    best.expected};
    const auto commonest = std::ranges::max_element(best.histories, {},
                                                    [](const auto& entry) { return entry.second; });
    for (const Event event : commonest->first) excess.history.push_back(log.steps[event]);
  }
}

}  // namespace xieta
