#pragma once

#include "assess/valuation.hpp"
#include "assess/verdict.hpp"
#include "plan/plan.hpp"

namespace xieta {

struct PairedValues {
  std::vector<Estimate> values;  ///< By behaviour.
  std::vector<Estimate> gains;   ///< The controller's value less each of those.
  double spread = 0;             ///< From earning the least for ever to earning the most.
};

/// Values behaviours side by side on the same models, so that their differences are paired. The
/// first is the proposal's controller, and the second draws its inputs uniformly.
PairedValues paired_values(const Ensemble& ensemble, const Problem& problem,
                           const Proposal& proposal, const std::vector<Behaviour>& behaviours,
                           const Workers& workers);

}  // namespace xieta
