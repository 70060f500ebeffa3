#pragma once

#include <vector>

#include "domain/traces.hpp"

namespace xieta {

/// An expected discounted reward, or a difference of two.
struct Estimate {
  double predicted = 0;  ///< By the model that the controller was made for.
  double value = 0;      ///< On the real plant.
  double low = 0;        ///< With `high`, a 95% interval for `value`.
  double high = 0;
};

/// The steady reward a step that would be worth as much.
inline Estimate per_step(const Estimate& total, double discount) {
  const double share = 1 - discount;
  return {total.predicted * share, total.value * share, total.low * share, total.high * share};
}

/// Another way to drive the plant.
struct Rival {
  enum Kind { random, logged, fixed, baseline };

  Kind kind;
  Input input;  ///< The one that `fixed` sends.
  Estimate value;
  Estimate gain;  ///< The controller's value less this one's, paired.
};

/// An input that the log tried too seldom in a situation that matters.
struct CoverageGap {
  std::vector<Step> history;  ///< The last steps before it. Empty at the start.
  Input input;
  double tries = 0;
};

/// How good a controller is on the real plant, and whether to use it.
struct Verdict {
  enum Advice { ship, keep, log_more };
  /// What the estimates rest on: fits to halves of the log, halves of a model's counts, or only the
  /// word of a hand-written model.
  enum Basis { resampled, counts, model };

  Advice advice = log_more;
  Basis basis = model;
  Estimate value;
  std::vector<Rival> rivals;      ///< In the order of their kinds. The last is the one to beat.
  std::vector<CoverageGap> gaps;  ///< The most urgent first.
};

}  // namespace xieta
