#pragma once

#include "domain/ensemble.hpp"
#include "learn/window/window.hpp"
#include "support/workers.hpp"

namespace xieta {

enum class Learner { automatic, window, merge, hidden };

struct LearnOptions {
  Learner learner = Learner::automatic;
  WindowOptions window;
  bool tracked_only = false;  ///< Only the window and merge learners compete.
  bool resample = false;      ///< Also fit replicates, if the log is long enough to be halved.
  std::uint64_t seed = 1;
};

/// Whether the options let every learner compete.
bool is_free_race(const LearnOptions& options);

/// Learners and their settings compete on held-out steps. A clear and simple winner is the only
/// component, and otherwise the closest fits are. A learner that the options force may have the
/// wrong structure, so replicates always come from a race of all.
Ensemble learn(const Log& log, const LearnOptions& options, const Workers& workers);

}  // namespace xieta
