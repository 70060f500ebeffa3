#include "markov/incomplete_lu.hpp"

#include <algorithm>
#include <limits>

namespace xieta {

IncompleteLu::IncompleteLu(const Chain& chain) : inverse_pivots_(chain.size()) {
  for (Chain* factor : {&lower_, &upper_}) {
    factor->starts.reserve(chain.starts.size());
    factor->next.reserve(chain.next.size());
    factor->weight.reserve(chain.next.size());
  }
  // Fill-in lands in `row` too, but is never read: a column is cleared when a row first claims it.
  Values row(chain.size());
  std::vector<Index> columns;
  for (Index state = 0; state < chain.size(); ++state) {
    const Index begin = chain.starts[state], end = chain.starts[state + 1];
    columns.assign(chain.next.begin() + begin, chain.next.begin() + end);
    if (!std::ranges::is_sorted(columns)) std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    row[state] = 0;
    for (const Index column : columns) row[column] = 0;
    for (Index b = begin; b < end; ++b) row[chain.next[b]] += chain.weight[b];

    auto column = columns.begin();
    for (; column != columns.end() && *column < state; ++column) {
      const double weight = row[*column];
      if (weight == 0) continue;
      for (Index b = upper_.starts[*column]; b < upper_.starts[*column + 1]; ++b) {
        row[upper_.next[b]] += weight * upper_.weight[b];
      }
      lower_.next.push_back(*column);
      lower_.weight.push_back(weight);
    }
    inverse_pivots_[state] = 1 / std::max(1 - row[state], std::numeric_limits<double>::epsilon());
    for (; column != columns.end(); ++column) {
      if (*column == state || row[*column] == 0) continue;
      upper_.next.push_back(*column);
      upper_.weight.push_back(row[*column] * inverse_pivots_[state]);
    }
    lower_.starts.push_back(lower_.next.size());
    upper_.starts.push_back(upper_.next.size());
  }
}

void IncompleteLu::solve(const Values& b, Values& x) const {
  for (std::size_t s = 0; s < b.size(); ++s) {
    x[s] = (b[s] + lower_.future(s, x)) * inverse_pivots_[s];
  }
  for (std::size_t s = b.size(); s-- > 0;) x[s] += upper_.future(s, x);
}

}  // namespace xieta
