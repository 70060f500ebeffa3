#include "markov/incomplete_lu.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "markov/large_vector.hpp"

namespace xieta {

IncompleteLu::IncompleteLu(const Chain& chain)
    : chain_(chain),
      width_(common_width(chain.starts)),
      entries_(large_vector(chain.next.size())),
      inverse_pivots_(large_vector(chain.size())),
      halfway_(large_vector(chain.size())) {}

void IncompleteLu::factor() {
  // Fill-in lands in `row` too, but is never read: a column is cleared when a row first claims it.
  Values& row = halfway_;
  std::vector<Index> earlier;
  for (Index state = 0; state < chain_.size(); ++state) {
    const Index begin = chain_.starts[state], end = chain_.starts[state + 1];
    earlier.resize(end - begin);
    auto last = earlier.begin();
    row[state] = 0;
    for (Index b = begin; b < end; ++b) {
      row[*last = chain_.next[b]] = 0;
      last += chain_.next[b] < state;
    }
    for (Index b = begin; b < end; ++b) row[chain_.next[b]] += chain_.weight[b];
    if (!std::is_sorted(earlier.begin(), last)) std::sort(earlier.begin(), last);
    std::for_each(earlier.begin(), std::unique(earlier.begin(), last), [&](Index column) {
      const double factor = row[column] * inverse_pivots_[column];
      for (Index b = chain_.starts[column]; b < chain_.starts[column + 1]; ++b) {
        row[chain_.next[b]] += factor * entries_[b] * (chain_.next[b] > column);
      }
    });
    inverse_pivots_[state] = 1 / std::max(1 - row[state], std::numeric_limits<double>::epsilon());
    for (Index b = begin; b < end; ++b) entries_[b] = std::exchange(row[chain_.next[b]], 0);
  }
}

/// Each pass starts from zeros, so the other factor's entries add nothing.
void IncompleteLu::solve(const Values& b, Values& x) {
  with_width(width_, [&](auto known) {
    const auto sum = [&](std::size_t s, const Values& values) __attribute__((always_inline)) {
      return row_times(known, s, chain_.starts, chain_.next, entries_, values);
    };
    std::ranges::fill(halfway_, 0.0);
    for (std::size_t s = 0; s < b.size(); ++s) {
      halfway_[s] = (b[s] + sum(s, halfway_)) * inverse_pivots_[s];
    }
    std::ranges::fill(x, 0.0);
    for (std::size_t s = b.size(); s-- > 0;) x[s] = halfway_[s] + sum(s, x) * inverse_pivots_[s];
  });
}

}  // namespace xieta
