#include "learn/window/count.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "tests/support/brute_force.hpp"

namespace xieta::test {

TEST_CASE("full histories have the counts that a plain tally gives, in short logs and long") {
  for (const std::size_t length : {100, 20'000}) {
    Random random(length);
    TracesBuilder builder;
    std::vector<std::size_t> x, y;
    std::map<std::vector<std::size_t>, double> tally;
    for (std::size_t t = 0; t < length; ++t) {
      if (t == 0 || random.below(10) == 0) {
        builder.begin_run(true);
        x = y = {SIZE_MAX, SIZE_MAX};  // before the reset
      }
      x.push_back(random.below(3));
      y.push_back(random.below(2));
      builder.append({Input(x.back()), Output(y.back())});
      ++tally[{x.end()[-1], x.end()[-2], y.end()[-1], y.end()[-2], y.end()[-3]}];
    }
    const CountedHistories counted = count_histories(
        std::move(builder).finish(numbered_symbols(3, 2)), HistoryTree({2, 2, 0}, true));
    std::vector<double> expected, found;
    expected.reserve(tally.size());
    for (const auto& entry : tally) expected.push_back(entry.second);
    for (State state : counted.model.states()) {
      for (Input input : ids<Input>(counted.complete[state] ? 3 : 0)) {
        for (const Branch& branch : counted.model.row(state, input)) {
          found.push_back(branch.evidence);
        }
      }
    }
    CHECK(std::ranges::is_permutation(found, expected));
  }
}

}  // namespace xieta::test
