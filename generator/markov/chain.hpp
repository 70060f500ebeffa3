#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace xieta {

/// A state, row or branch in the numerical core, where narrow indices save memory traffic.
using Index = std::uint32_t;
using Values = std::vector<double>;

/// Σ weight[b]·values[next[b]] for b below `width`. Nearly all time is spent here, and on short
/// rows one jump into straight code is quicker than a loop.
[[gnu::always_inline]] inline double weighted_sum(const double* weight, const Index* next,
                                                  Index width, const double* values) {
  const auto term = [&](Index b) { return weight[b] * values[next[b]]; };
  const auto four = [&](Index b) { return (term(b) + term(b + 1)) + (term(b + 2) + term(b + 3)); };
  switch (width) {
    case 0:
      return 0;
    case 1:
      return term(0);
    case 2:
      return term(0) + term(1);
    case 3:
      return term(0) + term(1) + term(2);
    case 4:
      return four(0);
    case 5:
      return four(0) + term(4);
    default:
      double sum = 0;
      for (; width >= 4; width -= 4, weight += 4, next += 4) sum += four(0);
      if (width > 0) sum += term(0);
      if (width > 1) sum += term(1);
      return width > 2 ? sum + term(2) : sum;
  }
}

/// The equations v = reward + W·v. W is sparse, is not negative, and no row sums to more than 1.
struct Chain {
  std::vector<Index> starts{0};  ///< Where each state's entries begin.
  std::vector<Index> next;
  Values weight;  ///< A probability times the state's discount.
  Values reward;

  std::size_t size() const { return starts.size() - 1; }

  /// One row of W·v.
  [[gnu::always_inline]] double future(std::size_t state, const Values& values) const {
    const Index first = starts[state];
    return weighted_sum(weight.data() + first, next.data() + first, starts[state + 1] - first,
                        values.data());
  }
};

double largest_magnitude(std::span<const double> values);

/// The residual, relative to the largest value, that rounding alone may leave in these rows.
double rounding_noise(std::span<const Index> starts);

/// Where each of 0 .. n - 1 stands in `order`.
std::vector<Index> places_in(std::span<const Index> order);

}  // namespace xieta
