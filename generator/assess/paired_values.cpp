#include "assess/paired_values.hpp"

#include <algorithm>
#include <cmath>

#include "assess/optimism.hpp"
#include "assess/replicates.hpp"

namespace xieta {
namespace {

void widen(Interval& interval, double value) {
  interval = {std::min(interval.low, value), std::max(interval.high, value)};
}

/// From earning the least for ever to earning the most, even on steps that the log never showed.
Interval stated_range(const Task& pay, const Symbols& symbols) {
  Interval range{HUGE_VAL, -HUGE_VAL};
  for (Mode mode : pay.modes()) {
    for (Input x : symbols.inputs.all()) {
      if (!pay.allows(mode, x)) continue;
      for (Output y : symbols.outputs.all()) {
        widen(range, pay.move(mode, {x, y}).reward / (1 - pay.discount()));
      }
    }
  }
  return range;
}

Interval measured_range(const Model& model, double discount) {
  Interval range{HUGE_VAL, -HUGE_VAL};
  for (const Branch& branch : model.branches) widen(range, branch.reward / (1 - discount));
  return range;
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

PairedValues::PairedValues(const Ensemble& ensemble, const Problem& problem,
                           const Proposal& proposal, const std::vector<Behaviour>& behaviours,
                           const Workers& workers)
    : is_learned_(basis_of(ensemble) != Verdict::model) {
  const double discount = problem.pay.discount();
  const Model planned = with_task(proposal.model, problem.pay);
  std::optional<Model> reference;
  if (!ensemble.reference.empty()) {
    reference = with_task(priced(ensemble.reference, ensemble, problem).model, problem.pay);
  }
  const Model& whole = reference ? *reference : planned;
  records_ = workers.map("valuing rivals", behaviours.size(), [&](std::size_t i) {
    const Behaviour& behaviour = behaviours[i];
    // Only replicates can show a simulation's noise.
    const double predicted = i == 0        ? proposal.design.value
                             : is_learned_ ? value_of(behaviour, planned, discount, 0)
                                           : exact_value_of(behaviour, planned, discount);
    const bool is_valued = !is_learned_ || (i > 0 && !reference);
    Record record{{predicted, is_valued ? predicted : value_of(behaviour, whole, discount, 0)}};
    record.bounds = planned.bounds.empty() ? Interval{predicted, predicted}
                                           : bounds_on(behaviour, planned, discount);
    if (is_learned_) record.shares = row_shares(behaviour, whole, discount);
    return record;
  });
  if (!is_learned_) return;

  const std::size_t planned_splits = needs_simulation(whole) ? 2 : split_count;
  for (const Split& split : workers.map("valuing on replicates", split_count, [&](std::size_t i) {
         return values_on_split(ensemble, problem, behaviours, i, i < planned_splits);
       })) {
    optimism_ += split.optimism / planned_splits;
    for (std::size_t i = 0; i < behaviours.size(); ++i) {
      std::ranges::copy(split.values[i], std::back_inserter(records_[i].samples.replicates));
    }
  }

  const Interval stated = stated_range(problem.pay, whole.symbols);
  const Interval measured = measured_range(proposal.model, discount);
  spread_ = stated.high - stated.low + measured.high - measured.low;
  for (const double chance : unseen_chances(whole)) risks_.push_back(chance * spread_);
  // Measured rewards are only means, which bound nothing.
  possible_ = measured.low == 0 && measured.high == 0 ? stated : Interval{-HUGE_VAL, HUGE_VAL};
}

/// A controller that hardly differs from a rival cannot have been flattered much beside it.
double PairedValues::optimism_in(const ValueSamples& samples, double gain) const {
  return std::clamp(optimism_, 0.0, std::abs(gain) + 2 * standard_error(samples));
}

Estimate PairedValues::value(std::size_t behaviour) const {
  auto [samples, bounds, shares] = records_[behaviour];
  if (!is_learned_) return {samples.predicted, samples.predicted, bounds.low, bounds.high};
  if (behaviour == 0)
    samples.optimism = optimism_in(samples, samples.whole - records_[1].samples.whole);
  for (std::size_t row = 0; row < risks_.size(); ++row) {
    samples.unseen.push_back(shares[row] * risks_[row]);
  }
  Estimate result = estimate(samples);
  for (double* figure : {&result.value, &result.low, &result.high}) {
    *figure = std::clamp(*figure, possible_.low, possible_.high);
  }
  return result;
}

Estimate PairedValues::gain_over(std::size_t behaviour) const {
  const Record &own = records_[0], &rival = records_[behaviour];
  ValueSamples gain{own.samples.predicted - rival.samples.predicted,
                    own.samples.whole - rival.samples.whole};
  if (!is_learned_) {
    return {gain.predicted, gain.predicted, own.bounds.low - rival.bounds.high,
            own.bounds.high - rival.bounds.low};
  }
  std::ranges::transform(own.samples.replicates, rival.samples.replicates,
                         std::back_inserter(gain.replicates), std::minus());
  gain.optimism = optimism_in(gain, gain.whole);
  for (std::size_t row = 0; row < risks_.size(); ++row) {
    gain.unseen.push_back(std::abs(own.shares[row] - rival.shares[row]) * risks_[row]);
  }
  return estimate(gain);
}

}  // namespace xieta
