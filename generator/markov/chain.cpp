#include "markov/chain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace xieta {

double largest_magnitude(std::span<const double> values) {
  // Without their signs, doubles order like integers, and NaN comes last where none can miss it.
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value) << 1; };
  std::uint64_t largest = 0;
  for (const double value : values) largest = std::max(largest, bits(value));
  return largest > bits(HUGE_VAL) ? HUGE_VAL : std::bit_cast<double>(largest >> 1);
}

double rounding_noise(std::span<const Index> starts) {
  Index widest = 0;
  for (std::size_t i = 1; i < starts.size(); ++i) {
    widest = std::max(widest, starts[i] - starts[i - 1]);
  }
  return (4 + 2 * std::sqrt(widest)) * std::numeric_limits<double>::epsilon();
}

std::vector<Index> places_in(std::span<const Index> order) {
  std::vector<Index> places(order.size());
  for (Index place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

}  // namespace xieta
