#pragma once

#include <vector>

namespace xieta {

/// The paper's ways to compare two histories.
enum class Test { chi_squared, kolmogorov_smirnov, multinomial, euclidean };

/// How often one output followed each of two histories under one input.
struct CountPair {
  double a = 0;
  double b = 0;
};

/// For each input that both histories tried, the outputs that either showed, in alphabet order.
struct Comparison {
  std::vector<CountPair> cells;
  std::vector<std::size_t> row_ends;
};

/// The p-value of the hypothesis that both histories answer alike: 1 where nothing tells them
/// apart. `test` is not Test::euclidean.
double p_value(Test test, const Comparison& comparison);

/// The largest Euclidean distance between the two distributions of any one input.
double euclidean_distance(const Comparison& comparison);

}  // namespace xieta
