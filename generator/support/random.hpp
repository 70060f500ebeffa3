#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

namespace xieta {

/// Seeded draws that are the same with every standard library, which <random>'s distributions are
/// not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// Uniform on [0, 1).
  double unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  /// Uniform on 0 .. count - 1.
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(unit() * count); }

  /// From Beta(shape, shape), which lies around a half.
  double symmetric_beta(double shape);

  /// An element of a non-empty range whose `probability` fields sum to 1.
  template <class Range>
  const auto& pick(const Range& options) {
    double left = unit();
    for (const auto& option : options) {
      left -= option.probability;
      if (left < 0) return option;
    }
    return pick(options);  // rounding left a sliver of the unit interval uncovered
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace xieta
