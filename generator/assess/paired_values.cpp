#include "assess/paired_values.hpp"

#include <algorithm>
#include <cmath>

#include "assess/estimate.hpp"
#include "assess/replicates.hpp"
#include "support/matrix.hpp"

namespace xieta {
namespace {

/// The least and the most that a step can pay, even one that the log never showed.
Interval stated_range(const Task& pay, const Symbols& symbols) {
  Interval range{HUGE_VAL, -HUGE_VAL};
  for (Mode mode : pay.modes()) {
    for (Input x : symbols.inputs.all()) {
      for (Output y : ids<Output>(pay.allows(mode, x) ? symbols.outputs.size() : 0)) {
        const double reward = pay.move(mode, {x, y}).reward;
        range = {std::min(range.low, reward), std::max(range.high, reward)};
      }
    }
  }
  return range;
}

/// A hand-written model is the truth, and only its bounds, if it has any, leave room.
PairedValues exact_values(const Model& model, const Proposal& proposal,
                          const std::vector<Behaviour>& behaviours, double discount,
                          const Workers& workers) {
  PairedValues result{workers.map("valuing rivals", behaviours.size(), [&](std::size_t i) {
    const double own = proposal.design.value;
    return i == 0 && model.bounds.empty() ? Estimate{own, own, own, own}
                                          : exact_value_of(behaviours[i], model, discount);
  })};
  const Estimate& own = result.values.front();
  for (const auto& [predicted, value, low, high] : result.values) {
    result.gains.push_back({own.value - value, own.value - value, own.low - high, own.high - low});
  }
  return result;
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
  std::vector<std::vector<double>> values;  ///< By behaviour, then half.
  double optimism = 0;
};

Split values_on_split(const Ensemble& ensemble, const Problem& problem,
                      const std::vector<Behaviour>& behaviours, std::size_t number,
                      bool with_optimism) {
  const std::array<Model, 2> halves = replicate_pair(ensemble, problem, number);
  Split split{std::vector<std::vector<double>>(behaviours.size())};
  std::uint64_t seed = 2 * number;
  if (with_optimism) split.optimism = optimism_of(halves, problem, seed);
  for (const Model& half : halves) {
    const Model paying = with_task(half, problem.pay);
    ++seed;
    for (std::size_t i = 0; i < behaviours.size(); ++i) {
      split.values[i].push_back(value_of(behaviours[i], paying, problem.pay.discount(), seed));
    }
  }
  return split;
}

}  // namespace

PairedValues paired_values(const Ensemble& ensemble, const Problem& problem,
                           const Proposal& proposal, const std::vector<Behaviour>& behaviours,
                           const Workers& workers) {
  const double discount = problem.pay.discount(), horizon = 1 / (1 - discount);
  const Model planned = with_task(proposal.model, problem.pay);
  if (basis_of(ensemble) == Verdict::model)
    return exact_values(planned, proposal, behaviours, discount, workers);
  std::optional<Model> reference;
  if (!ensemble.reference.empty()) {
    reference = with_task(priced(ensemble.reference, ensemble, problem).model, problem.pay);
  }
  const Model& whole = reference ? *reference : planned;
  const Interval stated = stated_range(problem.pay, problem.symbols);
  const auto [least, most] = std::ranges::minmax(proposal.model.branches, {}, &Branch::reward);
  PairedValues result{.spread = horizon * (stated.high - stated.low + most.reward - least.reward)};

  constexpr double rule_of_three = 3;  // what n tries missed has a chance below 3/n, 19 times in 20
  std::vector<double> unseen = unseen_chances(whole);
  for (double& chance : unseen) chance = std::min(rule_of_three * chance, 1.0);
  auto samples = workers.map("valuing rivals", behaviours.size(), [&](std::size_t i) {
    ValueSamples own{.whole = value_of(behaviours[i], whole, discount, 0),
                     .unseen = row_shares(behaviours[i], whole, discount)};
    own.predicted = i == 0      ? proposal.design.value
                    : reference ? value_of(behaviours[i], planned, discount, 0)
                                : own.whole;
    for (std::size_t row = 0; row < unseen.size(); ++row)
      own.unseen[row] *= unseen[row] * result.spread;
    return own;
  });
  const std::size_t planned_splits = needs_simulation(whole) ? 2 : split_count;
  double optimism = 0;
  for (const Split& split : workers.map("valuing on replicates", split_count, [&](std::size_t i) {
         return values_on_split(ensemble, problem, behaviours, i, i < planned_splits);
       })) {
    optimism += split.optimism / planned_splits;
    for (std::size_t i = 0; i < behaviours.size(); ++i) {
      std::ranges::copy(split.values[i], std::back_inserter(samples[i].replicates));
    }
  }

  // Optimism cannot exceed the gain that it is meant to explain, give or take that gain's error.
  const auto flattered = [&](ValueSamples sampled, double gain) {
    sampled.optimism = std::clamp(optimism, 0.0, std::abs(gain) + 2 * standard_error(sampled));
    return sampled;
  };
  for (const ValueSamples& rival : samples) {
    const ValueSamples gain = difference(samples[0], rival);
    result.gains.push_back(estimate(flattered(gain, gain.whole)));
    Estimate& value = result.values.emplace_back(estimate(
        &rival == samples.data() ? flattered(rival, rival.whole - samples[1].whole) : rival));
    if (pays(proposal.model)) continue;  // measured rewards are only means, which bound nothing
    for (double* figure : {&value.value, &value.low, &value.high}) {
      *figure = std::clamp(*figure, horizon * stated.low, horizon * stated.high);
    }
  }
  return result;
}

}  // namespace xieta
