#pragma once

#include <optional>
#include <vector>

#include "value/fleet.hpp"
#include "value/replicates.hpp"
#include "value/spending.hpp"

namespace xieta {

/// What a way of driving earns, or how much more one earns than another.
struct Worth {
  Estimate rate;   ///< By reward_rate(): what the user will measure.
  Estimate total;  ///< Discounted, from the start.
};

/// Another way to drive the plant.
struct Rival {
  enum Kind { random, logged, fixed, baseline };

  Kind kind;
  Input input;  ///< The one that `fixed` sends.
  Worth value;
  Worth gain;  ///< The controller's value less this one's, paired.
};

/// An input that the log tried too seldom in a situation that matters.
struct CoverageGap {
  std::vector<Step> history;  ///< The last steps before it. Empty at the start.
  Input input;
  double tries = 0;
};

/// A reason why a log cannot vouch for a controller that its model favours.
struct Doubt {
  enum Kind {
    unexplained_inputs,
    counts_only,
    risky_step,   ///< See Origin::risky_step.
    end_bin,      ///< `place` is the field of the output, and `amount` the share in that bin.
    rare_output,  ///< `place` is the output, and `amount` how often the log showed it.
    over_budget,  ///< `place` is the budget.
    spends_more_lately,  ///< `place` is the budget, and `amount` what is spent by the log's end.
    // In these three, `amount` is the gain.
    loses_lately,
    loses_in_long_run,
    loses_at_start,
  };

  Kind kind;
  std::size_t place = 0;
  double amount = 0;
};

/// How good a controller is on the real plant, and whether to use it.
struct Verdict {
  enum Advice { ship, keep, log_more, try_it };

  Advice advice = log_more;
  Basis basis = Basis::model;
  Worth value;
  std::vector<Rival> rivals;       ///< In the order of their kinds. The last is the one to beat.
  std::vector<Spending> spending;  ///< By budget.
  std::vector<DeviceFigures> devices;  ///< As in the ensemble's origin.
  std::vector<Doubt> doubts;           ///< With `try_it`, the gravest first.

  // With `log_more`.
  std::vector<CoverageGap> gaps;          ///< The most urgent first.
  std::optional<double> steps_to_settle;  ///< In all. Nothing if the log cannot tell.
  bool may_be_negligible = false;         ///< The estimated gain is too small to matter.
};

/// Whether a gain is all in the first steps, and the long run is a tie.
bool is_early_gain(const Worth& gain, double discount);

/// The places of the verdict's devices, by rising rate.
std::vector<std::size_t> worst_devices_first(const Verdict& verdict);

}  // namespace xieta
