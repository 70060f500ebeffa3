#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace xieta {

/// A state, row or branch in the numerical core, where narrow indices save memory traffic.
using Index = std::uint32_t;
using Values = std::vector<double>;

/// The equations v = reward + W·v. W is sparse, is not negative, and no row sums to more than 1.
struct Chain {
  std::vector<Index> starts{0};  ///< Where each state's entries begin.
  std::vector<Index> next;
  Values weight;  ///< A probability times the state's discount.
  Values reward;

  std::size_t size() const { return starts.size() - 1; }

  /// One row of W·v.
  double future(std::size_t state, const Values& values) const {
    double sum = 0;
    for (Index b = starts[state]; b < starts[state + 1]; ++b) sum += weight[b] * values[next[b]];
    return sum;
  }
};

double largest_magnitude(std::span<const double> values);

/// The residual, relative to the largest value, that rounding alone may leave in these rows.
double rounding_noise(std::span<const Index> starts);

/// Where each of 0 .. n - 1 stands in `order`.
std::vector<Index> places_in(std::span<const Index> order);

/// Moves `values` towards the solution until no equation is off by more than `tolerance` or than
/// rounding explains. Returns whether it got there.
bool solve_chain(const Chain& chain, Values& values, double tolerance);

}  // namespace xieta
