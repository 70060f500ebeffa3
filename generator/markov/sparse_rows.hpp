#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace xieta {

/// A state, row or branch in the numerical core, where narrow indices save memory traffic.
using Index = std::uint32_t;

/// The width of every row, known to the compiler. 0 if the rows differ.
template <Index width>
using Width = std::integral_constant<Index, width>;

inline Index common_width(std::span<const Index> starts) {
  const auto differs = [&](Index start, Index end) { return end - start != starts[1]; };
  return starts.size() > 1 && std::ranges::adjacent_find(starts, differs) == starts.end()
             ? starts[1]
             : 0;
}

/// Returns job(Width<width>()), or job(Width<0>()) for rows too wide to gain by it.
template <Index limit = 8>
[[gnu::always_inline]] inline auto with_width(Index width, const auto& job) {
  if constexpr (limit == 0) {
    return job(Width<0>());
  } else {
    return width == limit ? job(Width<limit>()) : with_width<limit - 1>(width, job);
  }
}

/// Σ weight[b]·values[next[b]] for b below `width`. Nearly all time is spent here, and on short
/// rows one jump into straight code is quicker than a loop.
template <class Real>
[[gnu::always_inline]] inline Real weighted_sum(const Real* weight, const Index* next, Index width,
                                                const Real* values) {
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
      Real sum = 0;
      for (; width >= 4; width -= 4, weight += 4, next += 4) sum += four(0);
      if (width > 0) sum += term(0);
      if (width > 1) sum += term(1);
      return width > 2 ? sum + term(2) : sum;
  }
}

/// One row of a sparse matrix times `values`.
template <Index width, class Real>
[[gnu::always_inline]] inline Real row_times(Width<width> /*unused*/, std::size_t row,
                                             const std::vector<Index>& starts,
                                             const std::vector<Index>& next,
                                             const std::vector<Real>& weight,
                                             const std::vector<Real>& values) {
  const std::size_t first = width > 0 ? row * width : starts[row];
  return weighted_sum(weight.data() + first, next.data() + first,
                      width > 0 ? width : starts[row + 1] - starts[row], values.data());
}

}  // namespace xieta
