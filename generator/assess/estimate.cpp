#include "assess/estimate.hpp"

#include <cmath>
#include <numeric>

#include "domain/ensemble.hpp"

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
  return std::sqrt(squares / samples.replicates.size());
}

Estimate estimate(const ValueSamples& samples) {
  const auto& [predicted, whole, replicates, optimism, unseen] = samples;
  const double squares = std::inner_product(unseen.begin(), unseen.end(), unseen.begin(), 0.0);
  const double value = whole - optimism_in_estimate * optimism;
  const double margin = std::hypot(student_t * standard_error(samples),
                                   optimism_in_margin * optimism, std::sqrt(squares));
  return {predicted, value, value - margin, value + margin};
}

}  // namespace xieta
