#pragma once

#include <array>

#include "assess/verdict.hpp"
#include "plan/plan.hpp"

// The stages of assess(), each in a source file of its own.
namespace xieta {

/// All that is being assessed.
struct Case {
  const Ensemble& ensemble;
  const Problem& problem;
  const Proposal& proposal;
  PricedModel fitted;                    ///< The components, paying all rewards.
  std::optional<PricedModel> reference;  ///< Likewise, if the ensemble has one.

  const PricedModel& whole() const { return reference ? *reference : fitted; }
};

/// Sends one input, or the first that the task allows where it forbids that one.
struct FixedInput {
  Input input;
  Controller controller;
};

/// The one with the best rate on the components, among those that keep the budgets.
std::optional<FixedInput> best_fixed_input(const Case& subject, const Workers& workers);

struct PairedValues {
  std::vector<Worth> values;  ///< By behaviour.
  std::vector<Worth> gains;   ///< The controller's value less each of those.
  /// By behaviour, the standard error of the gain in rate.
  std::vector<double> errors;
  /// In rate, the range of what steps commonly earned.
  double spread = 0;
};

/// Values behaviours side by side on the same models, so that their differences are paired. The
/// first is the proposal's controller, and the second draws its inputs uniformly.
PairedValues paired_values(const Case& subject, const std::vector<Behaviour>& behaviours,
                           const Workers& workers);

/// The optimiser's curse, by cross-validation: a quick controller is planned on each of a pair of
/// replicates, and this is how much more discounted reward it earns there than on the other.
/// `price` is that of the proposal.
double optimism_of(const std::array<PricedModel, 2>& halves, const Problem& problem, double price,
                   std::uint64_t seed);

/// What is wrong with the log, whatever the controller.
std::vector<Doubt> doubts_about_log(const Ensemble& ensemble, const Problem& problem);

/// Where the controller's gain in rate over a rival, which has this standard error, may not hold.
std::vector<Doubt> doubts_about_gain(const Case& subject, const Verdict& verdict,
                                     const Behaviour& rival, double error);

/// The few situations and inputs that these controllers rely on most for the evidence there is.
std::vector<CoverageGap> widest_gaps(const Model& model, const std::vector<Controller>& controllers,
                                     double discount);

}  // namespace xieta
