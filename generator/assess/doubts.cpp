#include <algorithm>
#include <cmath>
#include <numeric>

#include "assess/stages.hpp"
#include "plan/redirect.hpp"

namespace xieta {
namespace {

/// A log sits in an end bin if that has this share of its readings. With two bins both are ends,
/// and one is often meant to be rare.
constexpr double sitting_share = 0.8;
constexpr std::size_t fewest_bins = 3;
/// A controller relies on outputs that the log barely shows if those seen fewer times than this
/// answer that share of its steps, which is also so many times their share of the log.
constexpr double seen_well = 30, relied_share = 0.05, relied_ratio = 10;
/// A fall in the gain of this many standard errors is beyond chance. Stationary plants pass it one
/// time in fifteen, but the gain must then be gone too.
constexpr double changed_gain = 1.5;
/// A budget has no such room, since planning uses it up.
constexpr double changed_cost = 2;

/// By output, in the ensemble's own symbols.
std::vector<double> output_counts(const Ensemble& ensemble) {
  std::vector<double> counts(ensemble.symbols.outputs.size());
  for (const StepCount& entry : ensemble.origin.steps) counts[entry.step.output] += entry.count;
  return counts;
}

void add_end_bins(std::vector<Doubt>& doubts, const Ensemble& ensemble) {
  const std::vector<Field>& fields = ensemble.coding.output;
  for (std::size_t f = 0; f < fields.size(); ++f) {
    if (!fields[f].bins || fields[f].bins->size() < fewest_bins) continue;
    std::vector<double> counts = value_counts(fields, f, output_counts(ensemble));
    counts.resize(fields[f].bins->size());  // without the empty cell
    const double share =
        std::max(counts.front(), counts.back()) / std::reduce(counts.begin(), counts.end());
    if (share >= sitting_share) doubts.push_back({Doubt::end_bin, f, share});
  }
}

std::optional<Doubt> rare_output(const Case& subject, const Valuation& valuation) {
  const Ensemble& ensemble = subject.ensemble;
  if (ensemble.origin.steps.empty()) return std::nullopt;
  const Model& model = subject.whole().model;
  const Values uses =
      valuation.row_uses({reward_rate(ensemble, subject.problem).lifetime, Measure::step});
  Values shares(model.symbols.outputs.size());
  for (const auto& [state, input, row] : model.all_rows()) {
    for (const Branch& b : row)
      shares[b.output] += uses[model.row_index(state, input)] * b.probability;
  }
  const std::vector<double> counts = output_counts(ensemble);
  const double length = ensemble.origin.length();
  double total = 0;
  std::optional<Doubt> busiest;
  for (Output own : ensemble.symbols.outputs.all()) {
    const Output output = model.symbols.outputs.find(ensemble.symbols.outputs[own]).value();
    if (counts[own] >= seen_well || shares[output] < relied_ratio * counts[own] / length) continue;
    total += shares[output];
    if (!busiest || shares[output] > shares[busiest->place]) {
      busiest = {Doubt::rare_output, output, counts[own]};
    }
  }
  return total >= relied_share ? busiest : std::nullopt;
}

double gain_on(const PricedModel& paying, const Behaviour& own, const Behaviour& rival,
               const Measure& measure) {
  return Valuation(own, paying, 0).reward(measure) - Valuation(rival, paying, 0).reward(measure);
}

/// How far a figure has moved by the log's end, if that is beyond `errors` standard errors, or else
/// 0. The last part's fit speaks for its middle, so a steady trend is carried on.
double late_change(double whole, double recent, double error, double errors) {
  if (std::abs(recent - whole) < errors * error * std::sqrt(recent_parts - 1)) return 0;
  return (recent - whole) * recent_parts / (recent_parts - 1);
}

/// `error` is that of the gain.
void add_late_changes(std::vector<Doubt>& doubts, const Case& subject, const Verdict& verdict,
                      const Behaviour& own, const Behaviour& rival, double error) {
  const auto& [ensemble, problem] = std::tie(subject.ensemble, subject.problem);
  if (ensemble.recent.empty()) return;
  const PricedModel recent =
      with_task(priced_part(ensemble.recent.front(), ensemble, problem, 0), problem.pay);
  const double gain = verdict.rivals.back().gain.rate.value;
  const double fall = -late_change(
      gain, gain_on(recent, own, rival, reward_rate(ensemble, problem)), error, changed_gain);
  if (fall >= gain) doubts.push_back({Doubt::loses_lately, 0, gain - fall});

  for (std::size_t k = 0; k < recent.budgets.size(); ++k) {
    const auto& [mean, devices, mean_error] = verdict.spending[k];
    const double lately =
        Valuation(own, recent, 0).of(recent.budgets[k].costs, spending_rate(ensemble, problem));
    const double spent =
        devices.value_or(mean).value + late_change(mean.value, lately, mean_error, changed_cost);
    if (spent > std::max(recent.budgets[k].limit, verdict.spending[k].upper_end()) +
                    budget_rounding * unit_of(recent.budgets[k].costs)) {
      doubts.push_back({Doubt::spends_more_lately, k, spent});
    }
  }
}

}  // namespace

std::vector<Doubt> doubts_about_log(const Ensemble& ensemble, const Problem& problem) {
  std::vector<Doubt> doubts;
  if (ensemble.origin.inputs == Origin::unexplained && !problem.vouches_for_inputs) {
    doubts.push_back({Doubt::unexplained_inputs});
  }
  if (basis_of(ensemble) == Basis::counts && !problem.trusts_model) {
    doubts.push_back({Doubt::counts_only});
  }
  if (ensemble.origin.risky_step) doubts.push_back({Doubt::risky_step});
  add_end_bins(doubts, ensemble);
  return doubts;
}

std::vector<Doubt> doubts_about_gain(const Case& subject, const Verdict& verdict,
                                     const Behaviour& rival, double error) {
  const Problem& problem = subject.problem;
  const Origin& origin = subject.ensemble.origin;
  const PricedModel& whole = subject.whole();
  const Behaviour own{.controller = subject.proposal.design.controller};
  const Worth& gain = verdict.rivals.back().gain;
  std::vector<Doubt> doubts;
  const auto add = [&](std::optional<Doubt> doubt) {
    if (doubt) doubts.push_back(*doubt);
  };

  if (verdict.basis != Basis::model) add(rare_output(subject, Valuation(own, whole, 0)));
  for (std::size_t k = 0; k < whole.budgets.size() && verdict.basis != Basis::model; ++k) {
    const auto& [name, limit, costs] = whole.budgets[k];
    if (verdict.spending[k].upper_end() > limit + budget_rounding * unit_of(costs)) {
      add(Doubt{Doubt::over_budget, k});
    }
  }
  add_late_changes(doubts, subject, verdict, own, rival, error);
  if (whole.ends.empty() && origin.lifetime) {  // otherwise there is none, or it is the rate
    double lasting = gain_on(whole, own, rival, long_run(problem));
    if (origin.move_chance > 0) {
      lasting = std::min(
          lasting, gain_on(with_moves(whole, origin.move_chance), own, rival, long_run(problem)));
    }
    // Where both earn only early, the long run is a tie that noise must not decide.
    if (lasting < -error) add(Doubt{Doubt::loses_in_long_run, 0, lasting});
  }
  const double early =
      problem.duration.empty() ? gain.total.value : gain_on(whole, own, rival, from_start(problem));
  if (early < 0 && whole.ends.empty()) add(Doubt{Doubt::loses_at_start, 0, early});
  return doubts;
}

}  // namespace xieta
