#include "learn/hidden/forward_backward.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "learn/hidden/estimate.hpp"
#include "markov/simulation.hpp"
#include "support/matrix.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

/// The textbook's two passes over one piece, in doubles and unscaled. Returns the likelihood.
double add_expected(const EdgeLog& log, EdgeLog::Piece piece, const Parameters& chances,
                    Counts& expected) {
  const std::size_t size = expected.size(), length = piece.length;
  const auto each_move = [&](std::size_t t, const auto& visit) {
    const std::size_t edge = log.sequence[piece.begin + t];
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < size; ++j) {
        visit(i, j, chances.moves.row(edge, i)[j], expected.moves.row(edge, i)[j]);
      }
    }
  };
  xieta::Matrix<double> past(length + 1, size), future(length + 1, size);
  std::copy_n(chances.after_reset.begin(), size, past[0].begin());
  for (std::size_t t = 0; t < length; ++t) {
    each_move(t, [&](auto i, auto j, double p, float&) { past[t + 1][j] += past[t][i] * p; });
  }
  const double likelihood = std::reduce(past[length].begin(), past[length].end());
  std::ranges::fill(future[length], 1 / likelihood);
  for (std::size_t t = length; t-- > 0;) {
    each_move(t, [&](auto i, auto j, double p, float& count) {
      future[t][i] += p * future[t + 1][j];
      count += past[t][i] * p * future[t + 1][j];
    });
  }
  for (std::size_t i = 0; i < size; ++i) expected.starts[i] += past[0][i] * future[0][i];
  return likelihood;
}

double distance(std::span<const float> a, std::span<const float> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                            [](float x, float y) { return std::abs(x - y); });
}

}  // namespace

TEST_CASE("every kernel of Baum-Welch expects the counts that the textbook's passes do") {
  const Model coin = make_plant(numbered_symbols(2, 2), 1, [](std::size_t, std::size_t) {
    return std::vector<Branch>{{Output(0), State(0), 0.3}, {Output(1), State(0), 0.7}};
  });
  const EdgeLog log(simulated_log(coin, {200, 15, 1}), {});
  Random random(1);
  for (const std::size_t size : {2, 7, 8, 13, 16, 22, 32, 41, 64}) {
    CAPTURE(size);
    const Parameters chances =
        estimate(log, log.edges, random_counts(log, size, Shape::sticky, random), {});
    Counts found(log.edges.size(), size), wanted = found;
    double log_likelihood = 0;
    for (const EdgeLog::Piece piece : log.pieces) {
      log_likelihood += std::log(add_expected(log, piece, chances, wanted));
    }
    CHECK(ForwardBackward(log, size).run(log.pieces, chances, found) ==
          doctest::Approx(log_likelihood).epsilon(1e-3));
    // Skipping negligible states loses a little.
    const double allowed = size <= 16 ? 1e-3 : 0.5;
    CHECK(distance(found.moves.cells(), wanted.moves.cells()) < allowed);
    CHECK(distance(found.starts, wanted.starts) < allowed);
  }
}

}  // namespace xieta::test
