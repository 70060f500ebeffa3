#include "assess/assess.hpp"

#include <algorithm>
#include <cmath>

#include "assess/paired_values.hpp"
#include "assess/replicates.hpp"
#include "assess/valuation.hpp"

namespace xieta {
namespace {

/// A gain below this share is no reason to change.
constexpr double negligible = 0.02;
constexpr double relative_rounding = 1e-9;

/// Nothing if the ensemble does not tell how its log's inputs were chosen.
std::optional<Behaviour> logged_behaviour(const Ensemble& ensemble, const Symbols& symbols) {
  Behaviour logged{Behaviour::by_evidence};
  const auto hides_choices = [](const Fitted& f) { return f.delay > 0 || f.pools_inputs; };
  for (const auto* models : {&ensemble.components, &ensemble.reference}) {
    if (std::ranges::any_of(*models, hides_choices)) logged.kind = Behaviour::by_odds;
  }
  if (basis_of(ensemble) == Verdict::model) return std::nullopt;
  if (logged.kind == Behaviour::by_evidence) return logged;
  if (ensemble.origin.steps.empty()) return std::nullopt;
  logged.odds.resize(symbols.inputs.size());
  for (const auto& [step, count, avoided] : ensemble.origin.steps) {
    logged.odds[symbols.inputs.find(ensemble.symbols.inputs[step.input]).value()] += count;
  }
  return logged;
}

Verdict::Advice advice_on(const Verdict& verdict, double spread) {
  const Rival& rival = verdict.rivals.back();
  const double rounding =
      relative_rounding * (std::abs(verdict.value.value) + std::abs(rival.value.value));
  if (rival.gain.low > rounding) return Verdict::ship;
  if (rival.gain.high < -rounding || verdict.basis == Verdict::model) return Verdict::keep;
  // A tie proves little while the log cannot even tell what control is worth.
  const Estimate& over_random = verdict.rivals.front().gain;
  const bool matched = over_random.low > 0 && rival.gain.high <= negligible * over_random.value;
  const bool pointless = std::max(over_random.high, rival.gain.high) < negligible / 2 * spread;
  return matched || pointless ? Verdict::keep : Verdict::log_more;
}

}  // namespace

Verdict assess(const Ensemble& ensemble, const Problem& problem, const Proposal& proposal,
               const Workers& workers) {
  Verdict verdict{.basis = basis_of(ensemble)};
  std::vector<Behaviour> behaviours{{.controller = proposal.design.controller}};
  const auto add = [&](Rival rival, Behaviour behaviour) {
    verdict.rivals.push_back(rival);
    behaviours.push_back(std::move(behaviour));
  };
  add({Rival::random},
      {.kind = Behaviour::by_odds, .odds = std::vector(problem.symbols.inputs.size(), 1.0)});
  if (const auto logged = logged_behaviour(ensemble, problem.symbols))
    add({Rival::logged}, *logged);
  if (const auto fixed = best_fixed_input(proposal.model, problem.task, proposal.budgets)) {
    add({Rival::fixed, fixed->input}, {.controller = fixed->controller});
  }
  if (problem.baseline) add({Rival::baseline}, {.controller = *problem.baseline});

  const auto [values, gains, spread] =
      paired_values(ensemble, problem, proposal, behaviours, workers);
  verdict.value = values[0];
  for (std::size_t i = 1; i < behaviours.size(); ++i) {
    verdict.rivals[i - 1].value = values[i];
    verdict.rivals[i - 1].gain = gains[i];
  }
  verdict.advice = advice_on(verdict, spread);
  if (verdict.advice == Verdict::log_more) {
    std::vector<Controller> compared{proposal.design.controller};
    if (behaviours.back().kind == Behaviour::by_controller)
      compared.push_back(behaviours.back().controller);
    verdict.gaps = widest_gaps(proposal.model, compared, problem.task.discount());
  }
  return verdict;
}

}  // namespace xieta
