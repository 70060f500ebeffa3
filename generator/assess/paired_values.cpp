#include <algorithm>
#include <cmath>
#include <numeric>

#include "assess/stages.hpp"
#include "support/matrix.hpp"

namespace xieta {
namespace {

/// Everything is valued by two measures, in this order.
constexpr std::array parts_of_worth{&Worth::rate, &Worth::total};
using Measures = std::array<Measure, parts_of_worth.size()>;
using Figures = std::array<double, parts_of_worth.size()>;

Figures figures_of(const Valuation& valuation, const Measures& measures) {
  return {valuation.reward(measures[0]), valuation.reward(measures[1])};
}

/// A hand-written model is the truth, and only its bounds, if it has any, leave room.
Worth exact_worth(const Behaviour& behaviour, const PricedModel& paying, const Measures& measures) {
  const Valuation valuation(behaviour, paying);
  const auto [rate, total] = figures_of(valuation, measures);
  Worth worth{{rate, rate, rate, rate}, {total, total, total, total}};
  if (paying.model.bounds.empty()) return worth;
  const Interval totals = valuation.reward_bounds(measures[1].lifetime.later);
  // The bounds lie as far from the rate as they do from the total over as long a horizon.
  const double later = measures[0].lifetime.later, middle = valuation.reward({{{}, later}});
  const auto [least, most] = valuation.reward_bounds(later);
  worth.total = {total, total, totals.low, totals.high};
  worth.rate = {rate, rate, rate + (least - middle) * (1 - later),
                rate + (most - middle) * (1 - later)};
  return worth;
}

PairedValues exact_values(const Case& subject, const std::vector<Behaviour>& behaviours,
                          const Measures& measures, const Workers& workers) {
  PairedValues result{workers.map("valuing rivals", behaviours.size(), [&](std::size_t i) {
    return exact_worth(behaviours[i], subject.fitted, measures);
  })};
  result.errors.resize(behaviours.size());
  for (const Worth& rival : result.values) {
    Worth& gain = result.gains.emplace_back();
    for (const auto part : parts_of_worth) {
      const Estimate &own = result.values.front().*part, &other = rival.*part;
      const double lead = own.value - other.value;
      gain.*part = {lead, lead, own.low - other.high, own.high - other.low};
    }
  }
  return result;
}

/// By input, the least and the most that the task pays, even for a step that the log never showed.
std::vector<Interval> stated_ranges(const Task& pay, const Symbols& symbols) {
  std::vector<Interval> ranges(symbols.inputs.size(), Interval::empty());
  for (Mode mode : pay.modes()) {
    for (Input x : symbols.inputs.all()) {
      for (Output y : ids<Output>(pay.allows(mode, x) ? symbols.outputs.size() : 0)) {
        ranges[x].include(pay.move(mode, {x, y}).reward);
      }
    }
  }
  return ranges;
}

Interval range_over(const std::vector<Input>& inputs, const std::vector<Interval>& by_input) {
  Interval range = Interval::empty();
  for (const Input input : inputs) range.include(by_input[input]);
  return range;
}

/// An unseen outcome may pay anything that its own input can, or lead to anything that the
/// controller's inputs can. Other inputs do not count, however much they cost.
Exposure reward_exposure(const Case& subject) {
  const Problem& problem = subject.problem;
  const PricedModel& whole = subject.whole();
  Values net = rewards_of(whole.model);
  std::vector<Charge> charges = problem.measured_rewards;
  if (!whole.durations.empty()) {
    add_scaled(net, -subject.proposal.price, whole.durations);
    const StepSet all{std::vector(problem.symbols.inputs.size(), true)};
    charges.push_back({"", all, problem.duration, subject.proposal.price});
  }
  Exposure exposure(whole.model, net, charges, subject.ensemble);
  const std::vector<Input>& sent = subject.proposal.design.controller.inputs;
  const std::vector<Interval> stated = stated_ranges(problem.pay, problem.symbols);
  const double usual = std::max(range_over(sent, stated).width(),
                                range_over(sent, ranges_by_input(whole.model, net)).width());
  for (Input input : problem.symbols.inputs.all()) {
    exposure.ranges[input] = std::max({exposure.ranges[input], stated[input].width(), usual});
  }
  return exposure;
}

/// `a` less `b`. An unseen outcome in a row counts as far as they use the row unequally.
ValueSamples difference(ValueSamples a, const ValueSamples& b) {
  a.predicted -= b.predicted;
  a.whole -= b.whole;
  add_scaled(a.replicates, -1.0, b.replicates);
  add_scaled(a.unseen, -1.0, b.unseen);
  return a;
}

/// What one split of the log says.
struct Split {
  std::array<std::vector<Figures>, 2> values;  ///< By half, then behaviour.
  double optimism = 0;
};

Split values_on_split(const Case& subject, const std::vector<Behaviour>& behaviours,
                      const Measures& measures, std::size_t number, bool with_optimism) {
  const Problem& problem = subject.problem;
  const std::array<Fitted, 2> fits = replicate_pair(subject.ensemble, number);
  std::array<PricedModel, 2> halves;
  Split split;
  for (const std::size_t side : {0, 1}) {
    const std::uint64_t seed = 2 * number + side + 1;
    halves[side] = priced_part(fits[side], subject.ensemble, problem, seed);
    const PricedModel paying = with_task(halves[side], problem.pay);
    for (const Behaviour& behaviour : behaviours) {
      split.values[side].push_back(figures_of(Valuation(behaviour, paying, seed), measures));
    }
  }
  if (with_optimism) split.optimism = optimism_of(halves, problem, subject.proposal.price, number);
  return split;
}

/// One behaviour on the whole log, by measure.
struct Sampled {
  std::array<ValueSamples, parts_of_worth.size()> samples;
  Figures steps{};  ///< In one unit of the measure.
};

Sampled sampled_on_whole(const Case& subject, const Behaviour& behaviour,
                         const Measures& measures) {
  const Valuation valuation(behaviour, subject.whole(), 0);
  const Exposure exposure = reward_exposure(subject);
  const Figures whole = figures_of(valuation, measures);
  const Figures predicted =
      subject.reference ? figures_of(Valuation(behaviour, subject.fitted, 0), measures) : whole;
  Sampled sampled;
  for (std::size_t m = 0; m < measures.size(); ++m) {
    const Values uses = valuation.row_uses(measures[m]);
    sampled.steps[m] = std::reduce(uses.begin(), uses.end());
    sampled.samples[m] = {.predicted = predicted[m],
                          .whole = whole[m],
                          .unseen = unseen_terms(subject.whole().model, uses, exposure)};
  }
  return sampled;
}

/// The usual_range() of rewards, less those at either end that the log showed only rarely.
Interval common_range(const Model& model) {
  constexpr double rare_share = 0.01;
  std::vector<Branch> sorted = model.branches;
  std::ranges::sort(sorted, {}, &Branch::reward);
  const double all = evidence_of(sorted);
  const auto quantile = [&](double share) {
    double left = share * all;
    return std::find_if(sorted.begin(), sorted.end() - 1,
                        [&](const Branch& b) { return (left -= b.evidence) < 0; })
        ->reward;
  };
  const Interval usual = usual_range(ranges_by_input(model, rewards_of(model)));
  return {std::max(usual.low, quantile(rare_share)),
          std::min(usual.high, quantile(1 - rare_share))};
}

/// No mean a step lies outside what the task can pay. Measured rewards are only means, which bound
/// nothing.
void clamp_to_stated(std::vector<Worth>& values, const Case& subject) {
  const Problem& problem = subject.problem;
  const auto has_own_rewards = [](const Fitted& fitted) { return pays(fitted.model); };
  if (!problem.measured_rewards.empty() || !problem.duration.empty() ||
      !subject.fitted.ends.empty() ||
      std::ranges::any_of(subject.ensemble.components, has_own_rewards)) {
    return;
  }
  Interval range = Interval::empty();
  for (const Interval each : stated_ranges(problem.pay, problem.symbols)) range.include(each);
  const auto clamp = [&](Estimate& estimate, double steps) {
    for (double* figure : {&estimate.value, &estimate.low, &estimate.high}) {
      *figure = std::clamp(*figure, steps * range.low, steps * range.high);
    }
  };
  for (Worth& worth : values) {
    clamp(worth.rate, 1);
    clamp(worth.total, discounted(problem).lifetime.mean());
  }
}

}  // namespace

PairedValues paired_values(const Case& subject, const std::vector<Behaviour>& behaviours,
                           const Workers& workers) {
  const Problem& problem = subject.problem;
  const Measures measures{reward_rate(subject.ensemble, problem), discounted(problem)};
  if (basis_of(subject.ensemble) == Basis::model) {
    return exact_values(subject, behaviours, measures, workers);
  }
  auto sampled = workers.map("valuing rivals", behaviours.size(), [&](std::size_t i) {
    return sampled_on_whole(subject, behaviours[i], measures);
  });
  sampled[0].samples[1].predicted = subject.proposal.design.value;
  const std::size_t planned_splits = needs_simulation(subject.whole().model) ? 2 : split_count;
  double optimism = 0;  // a step
  for (const Split& split : workers.map("valuing on replicates", split_count, [&](std::size_t i) {
         return values_on_split(subject, behaviours, measures, i, i < planned_splits);
       })) {
    optimism += split.optimism / planned_splits / sampled[0].steps[1];
    for (const std::vector<Figures>& half : split.values) {
      for (std::size_t i = 0; i < behaviours.size(); ++i) {
        for (std::size_t m = 0; m < measures.size(); ++m) {
          sampled[i].samples[m].replicates.push_back(half[i][m]);
        }
      }
    }
  }

  PairedValues result;
  result.values.resize(behaviours.size());
  result.gains.resize(behaviours.size());
  // A rival that was not chosen on this log: the baseline, or else random inputs.
  const std::size_t unflattered = problem.baseline ? behaviours.size() - 1 : 1;
  for (std::size_t m = 0; m < measures.size(); ++m) {
    // Optimism cannot exceed the gain that it is meant to explain, give or take that gain's error.
    const auto flattered = [&](ValueSamples samples, double gain) {
      samples.optimism = std::clamp(optimism * sampled[0].steps[m], 0.0,
                                    std::abs(gain) + 2 * standard_error(samples));
      return samples;
    };
    const ValueSamples& own = sampled[0].samples[m];
    for (std::size_t i = 0; i < behaviours.size(); ++i) {
      const ValueSamples& rival = sampled[i].samples[m];
      const ValueSamples gain = difference(own, rival);
      result.gains[i].*parts_of_worth[m] = estimate(flattered(gain, gain.whole));
      result.values[i].*parts_of_worth[m] = estimate(
          i == 0 ? flattered(own, own.whole - sampled[unflattered].samples[m].whole) : rival);
      if (m == 0) result.errors.push_back(standard_error(gain));
    }
  }
  clamp_to_stated(result.values, subject);

  result.spread = sampled[0].steps[0] * common_range(subject.whole().model).width();
  return result;
}

}  // namespace xieta
