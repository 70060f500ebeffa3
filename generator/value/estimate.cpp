#include "value/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "domain/ensemble.hpp"
#include "support/moments.hpp"

namespace xieta {
namespace {

constexpr double student_t = 2.45;
static_assert(split_count == 6, "student_t is for 95% on as many degrees of freedom");

// Set on the coverage in benchmarks/learning/verdict.py.
constexpr double optimism_in_estimate = 1.0 / 3;
constexpr double optimism_in_margin = 1.5;

}  // namespace

double standard_error(const ValueSamples& samples) {
  double squares = 0;
  for (const double value : samples.replicates) squares += std::pow(value - samples.whole, 2);
  return std::sqrt(squares / std::max<std::size_t>(samples.replicates.size(), 1));
}

Estimate estimate(const ValueSamples& samples) {
  const auto& [predicted, whole, replicates, optimism, unseen] = samples;
  const double squares = std::inner_product(unseen.begin(), unseen.end(), unseen.begin(), 0.0);
  const double value = whole - optimism_in_estimate * optimism;
  // What all replicates share is the bias of fitting half a log, and not a draw of its noise.
  Moments halves;
  for (const double replicate : replicates) halves.add(replicate - whole);
  const double noise = student_t * std::sqrt(halves.scatter / std::max(halves.count, 1.0));
  const double margin =
      std::hypot(std::hypot(noise, halves.mean), optimism_in_margin * optimism, std::sqrt(squares));
  return {predicted, value, value - margin, value + margin};
}

Exposure::Exposure(const Model& model, std::span<const double> amounts,
                   const std::vector<Charge>& charges, const Ensemble& ensemble)
    : tails(model.symbols.inputs.size()) {
  for (const Interval range : ranges_by_input(model, amounts)) ranges.push_back(range.width());
  for (const Charge& charge : charges) {
    const auto found = ensemble.origin.tails.find(charge.column);
    if (found == ensemble.origin.tails.end()) continue;
    for (Input own : ensemble.symbols.inputs.all()) {
      const Input input = model.symbols.inputs.find(ensemble.symbols.inputs[own]).value();
      if (charge.steps.inputs[input]) tails[input] += std::abs(charge.amount) * found->second[own];
    }
  }
}

std::vector<double> unseen_terms(const Model& model, const Values& row_uses,
                                 const Exposure& exposure) {
  constexpr double rule_of_three = 3;  // what n tries missed has a chance below 3/n, 19 times in 20
  const std::size_t inputs = model.symbols.inputs.size();
  std::vector<double> terms = unseen_chances(model);
  terms.resize(row_uses.size() + inputs);
  for (std::size_t row = 0; row < row_uses.size(); ++row) {
    const std::size_t input = row % inputs;
    terms[row] = row_uses[row] * std::min(rule_of_three * terms[row], 1.0) * exposure.ranges[input];
    terms[row_uses.size() + input] += row_uses[row] * exposure.tails[input];
  }
  return terms;
}

}  // namespace xieta
