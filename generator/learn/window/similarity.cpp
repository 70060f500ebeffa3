#include "learn/window/similarity.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

namespace xieta {
namespace {

using Row = std::span<const CountPair>;

template <class Visit>
void for_each_row(const Comparison& comparison, Visit visit) {
  std::size_t begin = 0;
  for (const std::size_t end : comparison.row_ends) {
    const Row row = Row(comparison.cells).subspan(begin, end - begin);
    CountPair total;
    for (const auto& [a, b] : row) total = {total.a + a, total.b + b};
    visit(row, total);
    begin = end;
  }
}

double chi_squared_tail(double statistic, double degrees) {
  namespace policies = boost::math::policies;
  if (degrees == 0) return 1;
  // With many degrees and a statistic near 0, Γ overflows in a divisor, and rightly leaves 1.
  return boost::math::gamma_q(
      degrees / 2, statistic / 2,
      policies::make_policy(policies::promote_double<false>(),
                            policies::overflow_error<policies::ignore_error>()));
}

/// Pearson's test of homogeneity. Rows are independent, so their statistics add.
double chi_squared(const Comparison& comparison) {
  double statistic = 0;
  double degrees = 0;
  for_each_row(comparison, [&](Row row, CountPair total) {
    for (const auto& [a, b] : row) {
      statistic += std::pow(a * total.b - b * total.a, 2) / (total.a * total.b * (a + b));
    }
    degrees += row.size() - 1;
  });
  return chi_squared_tail(statistic, degrees);
}

/// Kolmogorov's limit law, which is conservative for discrete outputs.
double kolmogorov_smirnov(Row row, CountPair total) {
  double gap = 0;
  double widest = 0;
  for (const auto& [a, b] : row) {
    widest = std::max(widest, std::abs(gap += a / total.a - b / total.b));
  }
  const double squared = widest * widest * total.a * total.b / (total.a + total.b);
  if (squared < 0.04) return 1;  // the series is slow here, and its sum is 1 to twelve places
  double tail = 0;
  for (int k = 1; k <= 24; ++k) tail += (k % 2 == 1 ? 2 : -2) * std::exp(-2 * k * k * squared);
  return tail;
}

/// The level at which Quesenberry and Hurst's simultaneous intervals for some output just touch.
double multinomial(Row row, CountPair total) {
  const double root_a = std::sqrt(total.a), root_b = std::sqrt(total.b);
  double statistic = 0;
  for (const auto& [a, b] : row) {
    const double touch = (a / root_a + b / root_b) / (root_a + root_b);
    if (row.size() == 1) break;
    statistic =
        std::max(statistic, total.a * std::pow(a / total.a - touch, 2) / (touch * (1 - touch)));
  }
  return chi_squared_tail(statistic, row.size() - 1);
}

}  // namespace

double p_value(Test test, const Comparison& comparison) {
  if (test == Test::chi_squared) return chi_squared(comparison);
  const auto row_test = test == Test::multinomial ? multinomial : kolmogorov_smirnov;
  double least = 1;
  for_each_row(comparison, [&](Row row, CountPair total) {
    least = std::min(least, row_test(row, total) * comparison.row_ends.size());  // Bonferroni
  });
  return least;
}

double euclidean_distance(const Comparison& comparison) {
  double largest = 0;
  for_each_row(comparison, [&](Row row, CountPair total) {
    double squared = 0;
    for (const auto& [a, b] : row) squared += std::pow(a / total.a - b / total.b, 2);
    largest = std::max(largest, squared);
  });
  return std::sqrt(largest);
}

}  // namespace xieta
