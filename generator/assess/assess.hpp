#pragma once

#include "assess/verdict.hpp"
#include "plan/plan.hpp"

namespace xieta {

/// How good the controller is on the real plant, beside its rivals.
Verdict assess(const Ensemble& ensemble, const Problem& problem, const Proposal& proposal,
               const Workers& workers);

}  // namespace xieta
