#pragma once

#include <vector>

#include "assess/estimate.hpp"
#include "assess/valuation.hpp"
#include "plan/plan.hpp"

namespace xieta {

/// Behaviours valued side by side on the same models, so that their differences are paired. The
/// first is the controller, and the second draws its inputs uniformly.
class PairedValues {
 public:
  PairedValues(const Ensemble& ensemble, const Problem& problem, const Proposal& proposal,
               const std::vector<Behaviour>& behaviours, const Workers& workers);

  Estimate value(std::size_t behaviour) const;
  /// The controller's value less this behaviour's.
  Estimate gain_over(std::size_t behaviour) const;
  /// From earning the least for ever to earning the most.
  double spread() const { return spread_; }

 private:
  struct Record {
    ValueSamples samples;
    Interval bounds;             ///< On a hand-written model, all that there is to say.
    std::vector<double> shares;  ///< Of its time, by row.
  };

  double optimism_in(const ValueSamples& samples, double gain) const;

  bool is_learned_;
  std::vector<Record> records_;  ///< By behaviour.
  std::vector<double> risks_;    ///< By row: what its unseen outputs could change a value by.
  Interval possible_;            ///< No value can lie outside.
  double spread_ = 0;
  double optimism_ = 0;
};

}  // namespace xieta
