#include "assess/assess.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "assess/stages.hpp"

namespace xieta {
namespace {

/// A gain below this share of what control is worth is no reason to change.
constexpr double negligible = 0.02;
/// What solving may get wrong, as a share of a value itself and of the range of such values.
constexpr double rounding_of_value = 1e-11, rounding_of_range = 1e-8;

/// Nothing if the ensemble does not tell how its log's inputs were chosen.
std::optional<Behaviour> logged_behaviour(const Ensemble& ensemble, const Symbols& symbols) {
  Behaviour logged{Behaviour::by_evidence};
  const auto hides_choices = [](const Fitted& f) { return f.delay > 0 || f.pools_inputs; };
  for (const auto* models : {&ensemble.components, &ensemble.reference}) {
    if (std::ranges::any_of(*models, hides_choices)) logged.kind = Behaviour::by_odds;
  }
  if (basis_of(ensemble) == Basis::model) return std::nullopt;
  if (logged.kind == Behaviour::by_evidence) return logged;
  if (ensemble.origin.steps.empty()) return std::nullopt;
  logged.odds.resize(symbols.inputs.size());
  for (const StepCount& entry : ensemble.origin.steps) {
    logged.odds[symbols.inputs.find(ensemble.symbols.inputs[entry.step.input]).value()] +=
        entry.count;
  }
  return logged;
}

/// A gain in rate that is no reason to change.
double negligible_gain(const Verdict& verdict, double spread) {
  return negligible * std::min(std::abs(verdict.rivals.front().gain.rate.value), spread);
}

/// By the intervals alone.
Verdict::Advice advice_on(const Verdict& verdict, const Case& subject, double spread) {
  const Problem& problem = subject.problem;
  const Model& model = subject.whole().model;
  const double range = usual_range(ranges_by_input(model, rewards_of(model))).width();
  const Rival& rival = verdict.rivals.back();
  const auto rounding = [&](Estimate Worth::*part) {
    const double steps = part == &Worth::total ? discounted(problem).lifetime.mean() : 1;
    return rounding_of_range * range * steps +
           rounding_of_value *
               (std::abs((verdict.value.*part).value) + std::abs((rival.value.*part).value));
  };
  const Estimate &gain = rival.gain.rate, &early = rival.gain.total;
  const bool wins_early = early.low > rounding(&Worth::total);
  const bool has_endings = !subject.whole().ends.empty();  // then only whole episodes count
  if (verdict.basis == Basis::model) {
    if (has_endings) return gain.low > rounding(&Worth::rate) ? Verdict::ship : Verdict::keep;
    const bool holds = gain.low > 0 || is_early_gain(rival.gain, problem.task.discount());
    return wins_early && holds ? Verdict::ship : Verdict::keep;
  }
  if (gain.low > rounding(&Worth::rate)) {
    // A discounted total says nothing where steps differ in length. A clear loss is a doubt.
    const bool is_open =
        !wins_early && early.value >= 0 && problem.duration.empty() && !has_endings;
    return is_open ? Verdict::log_more : Verdict::ship;
  }
  if (gain.high < -rounding(&Worth::rate)) return Verdict::keep;
  // A tie proves little while the log cannot even tell what control is worth.
  const Estimate& over_random = verdict.rivals.front().gain.rate;
  const bool matched = over_random.low > 0 && gain.high <= negligible_gain(verdict, spread);
  const bool pointless = std::max(over_random.high, gain.high) < negligible / 2 * spread;
  return matched || pointless ? Verdict::keep : Verdict::log_more;
}

/// A margin shrinks with the root of the log's length. It must fall below the gain, or else below
/// what matters, with some room, since the estimate will move.
void foresee_settling(Verdict& verdict, const Origin& origin, double spread) {
  constexpr double room = 1.3;
  const Worth& gain = verdict.rivals.back().gain;
  const auto shortfall = [](const Estimate& estimate, double least) {
    return (estimate.high - estimate.value) / std::max(std::abs(estimate.value), least);
  };
  const double least = negligible_gain(verdict, spread);
  double factor = shortfall(gain.rate, least);
  if (gain.rate.low > 0) factor = shortfall(gain.total, 0);
  if (factor == 0) factor = shortfall(verdict.rivals.front().gain.rate, negligible / 2 * spread);
  verdict.may_be_negligible = std::abs(gain.rate.value) <= least;
  const double steps = origin.length() * std::pow(room * std::max(factor, 1.0), 2);
  if (std::isnormal(steps)) verdict.steps_to_settle = steps;
}

}  // namespace

Verdict assess(const Ensemble& ensemble, const Problem& problem, const Proposal& proposal,
               const Workers& workers) {
  const auto paying = [&](const std::vector<Fitted>& models) {
    return with_task(priced(models, ensemble, problem), problem.pay);
  };
  Case subject{ensemble, problem, proposal};
  subject.fitted = paying(ensemble.components);
  if (!ensemble.reference.empty()) subject.reference = paying(ensemble.reference);
  const Controller& controller = proposal.design.controller;

  Verdict verdict{.basis = basis_of(ensemble)};
  std::vector<Behaviour> behaviours{{.controller = controller}};
  const auto add = [&](Rival rival, Behaviour behaviour) {
    verdict.rivals.push_back(rival);
    behaviours.push_back(std::move(behaviour));
  };
  add({Rival::random}, random_behaviour(problem.symbols));
  if (const auto logged = logged_behaviour(ensemble, problem.symbols))
    add({Rival::logged}, *logged);
  if (const auto fixed = best_fixed_input(subject, workers)) {
    add({Rival::fixed, fixed->input}, {.controller = fixed->controller});
  }
  if (problem.baseline) add({Rival::baseline}, {.controller = *problem.baseline});

  const auto [values, gains, errors, spread] = paired_values(subject, behaviours, workers);
  verdict.value = values[0];
  for (std::size_t i = 1; i < behaviours.size(); ++i) {
    verdict.rivals[i - 1].value = values[i];
    verdict.rivals[i - 1].gain = gains[i];
  }
  verdict.spending = spending_of(controller, ensemble, problem, workers);
  verdict.devices = device_figures(controller, ensemble.whole().front(), ensemble, problem);

  verdict.advice = advice_on(verdict, subject, spread);
  const std::vector<Doubt> of_log = doubts_about_log(ensemble, problem);
  // More of a log that hides what its inputs followed would settle nothing.
  const bool is_futile = verdict.advice == Verdict::log_more && gains.back().rate.value > 0 &&
                         !of_log.empty() && of_log.front().kind == Doubt::unexplained_inputs;
  const bool is_favoured = verdict.advice == Verdict::ship ||
                           (verdict.advice == Verdict::log_more && gains.back().rate.low > 0);
  if (is_favoured || is_futile) verdict.doubts = of_log;
  if (is_favoured) {
    std::ranges::copy(doubts_about_gain(subject, verdict, behaviours.back(), errors.back()),
                      std::back_inserter(verdict.doubts));
  }
  if (!verdict.doubts.empty()) verdict.advice = Verdict::try_it;

  if (verdict.advice == Verdict::log_more) {
    std::vector<Controller> compared{controller};
    if (behaviours.back().kind == Behaviour::by_controller)
      compared.push_back(behaviours.back().controller);
    verdict.gaps = widest_gaps(proposal.model, compared, problem.task.discount());
    foresee_settling(verdict, ensemble.origin, spread);
  }
  return verdict;
}

bool is_early_gain(const Worth& gain, double discount) {
  constexpr double slight = 0.01;
  return std::abs(gain.rate.low) < slight * (1 - discount) * gain.total.low;
}

std::vector<std::size_t> worst_devices_first(const Verdict& verdict) {
  std::vector<std::size_t> order(verdict.devices.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t device) { return verdict.devices[device].rate; });
  return order;
}

}  // namespace xieta
