#pragma once

#include <algorithm>
#include <span>

#include "markov/belief.hpp"
#include "support/matrix.hpp"
#include "support/vectorized.hpp"

namespace xieta {

/// `sums` = `base` + the rows of `table` as `belief` weighs them. Blocks of columns are summed in
/// registers. The last block overlaps the one before it, which spares a remainder.
template <std::size_t block = 16>
void weigh_rows(const Belief& belief, const Matrix<double>& table, std::span<const double> base,
                std::span<double> sums) {
  if constexpr (block > 1) {
    if (sums.size() < block) return weigh_rows<block / 2>(belief, table, base, sums);
  }
  constexpr std::size_t lanes = std::min<std::size_t>(block, 4);
  using Lanes = Unaligned<double, lanes>;
  for (std::size_t done = 0; done < sums.size(); done += block) {
    const std::size_t first = std::min(done, sums.size() - block);
    Lanes sum[block / lanes];
    for (std::size_t v = 0; v < block / lanes; ++v)
      sum[v] = reinterpret_cast<const Lanes*>(&base[first])[v];
    for (const auto& [state, probability] : belief) {
      for (std::size_t v = 0; v < block / lanes; ++v)
        sum[v] += probability * reinterpret_cast<const Lanes*>(&table[state][first])[v];
    }
    for (std::size_t v = 0; v < block / lanes; ++v)
      reinterpret_cast<Lanes*>(&sums[first])[v] = sum[v];
  }
}

}  // namespace xieta
