#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "domain/log.hpp"

namespace xieta {

/// One distinct step of a log.
struct StepCount {
  Step step;
  double count = 0;
  std::vector<Input> avoided;  ///< The inputs that never followed it, beyond chance.
  bool ends = false;           ///< Whether it always ended its episode, beyond chance.
};

/// How long the plant runs from a start, unless a step ends it first. A discount is one of these.
struct Lifetime {
  /// By step, the chance that another follows it.
  std::vector<double> opening;
  double later = 0;  ///< The same for every step after those.

  /// Whether the first steps count for nothing. The total is then that at `later`, less that over
  /// half as long, so whatever happens early cancels (Richardson extrapolation).
  bool is_settled = false;

  /// The same at half the length.
  double sooner() const { return 2 * later - 1; }
  double goes_on(std::size_t step) const { return step < opening.size() ? opening[step] : later; }
  /// The expected number of steps that count.
  double mean() const;
};

/// The long run: some ten thousand steps after the start. A log seldom tells of slower changes, and
/// longer lifetimes are hard to solve.
inline Lifetime long_run_lifetime() { return {{}, 1 - 1e-4, true}; }
/// An episode that no step ends is cut off by this discount.
inline constexpr double longest_episode_discount = 1 - 1e-6;

/// One device of a fleet.
struct Device {
  std::string name;
  std::size_t steps = 0;
  /// By measured column: its mean on this device, over what the best component expects there.
  std::map<std::string, double> ratios;
};

/// What an ensemble remembers of its log. Without a log it has no steps.
struct Origin {
  /// How far the log shows what an input does, and not what made someone choose it.
  enum Inputs {
    explained,    ///< They were even draws, or marked draws, or follow from the log's own history.
    drawn_only,   ///< Chosen steps disagreed with drawn ones, so the models rest on the drawn.
    unexplained,  ///< They may have followed something that the log lacks.
  };

  static constexpr std::array names_of_inputs{"explained", "drawn_only", "unexplained"};

  std::vector<StepCount> steps;
  std::size_t runs = 0;
  std::size_t episodes = 0;          ///< The runs that begin at a reset.
  std::optional<Lifetime> lifetime;  ///< Of those, if there are several.
  /// A place in `steps`. Episodes stopped after it more often than after others, but not always.
  std::optional<std::size_t> risky_step;
  Inputs inputs = explained;
  /// Where episodes stayed in different states: the chance a step that is assumed for a move.
  double move_chance = 0;
  /// By input: how far values larger than any that was logged may move a measured column's mean.
  Measurements tails;
  std::vector<Device> devices;  ///< None, or several.

  std::size_t length() const;
};

}  // namespace xieta
