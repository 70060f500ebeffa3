#include "plan/bound/interpolation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/matrix.hpp"
#include "support/vectorized.hpp"
#include "support/work.hpp"

namespace xieta {
namespace {

/// The method stops after so many pivots, or once a unit of any column would add less than this
/// share of the best worth.
constexpr int most_pivots = 40;
constexpr double negligible_worth = 1e-5, least_pivot = 1e-9;

/// Exchanges the variables of a row and a column of a condensed tableau.
XIETA_VECTORIZED void pivot_on(Matrix<double>& tableau, std::size_t row, std::size_t column) {
  const double scale = 1 / std::exchange(tableau[row][column], 1);
  for (double& cell : tableau[row]) cell *= scale;
  for (std::size_t other = 0; other < tableau.rows(); ++other) {
    if (other == row || tableau[other][column] == 0) continue;
    add_scaled(tableau[other], -std::exchange(tableau[other][column], 0), tableau[row]);
  }
}

}  // namespace

// The tableau has a row for each of the belief's states and one for the worth, and a column for
// each point that lies within those states and one for the belief.
std::vector<Portion> Interpolation::solved(const Belief& belief, const std::vector<Belief>& points,
                                           std::span<const double> worths) {
  const auto is_within = [&](const StateWeight& entry) { return places_[entry.state] != absent; };
  std::vector<std::size_t> waiting, basic(belief.size(), absent);  // by column, and by row
  for (std::size_t j = 0; j < points.size(); ++j) {
    if (worths[j] > 0 && points[j].size() <= belief.size() &&
        std::ranges::all_of(points[j], is_within)) {
      waiting.push_back(j);
    }
  }
  const std::size_t rows = belief.size(), columns = waiting.size();
  work_ += scalar_loop_work(2 * points.size() + 3 * rows * columns);
  if (columns == 0) return {};
  Matrix<double> tableau(rows + 1, columns + 1);
  for (std::size_t k = 0; k < columns; ++k) {
    for (const auto& [state, weight] : points[waiting[k]]) tableau[places_[state]][k] = weight;
    tableau[rows][k] = worths[waiting[k]];
  }
  for (std::size_t i = 0; i < rows; ++i) tableau[i][columns] = belief[i].probability;

  const std::span<const double> gains = tableau[rows].first(columns);
  const double least_gain = negligible_worth * std::ranges::max(gains);
  for (int pivots = 0; pivots < most_pivots; ++pivots) {
    const std::size_t column = std::ranges::max_element(gains) - gains.begin();
    if (gains[column] < least_gain) break;
    std::pair tightest(HUGE_VAL, absent);
    for (std::size_t i = 0; i < rows; ++i) {
      if (tableau[i][column] < least_pivot) continue;
      tightest = std::min(tightest, {tableau[i][columns] / tableau[i][column], i});
    }
    if (tightest.second == absent) break;
    pivot_on(tableau, tightest.second, column);
    std::swap(basic[tightest.second], waiting[column]);
    work_ += rows * vector_loop_work(columns) + scalar_loop_work(rows + columns);
  }

  std::vector<Portion> portions;
  for (std::size_t i = 0; i < rows; ++i) {
    if (basic[i] != absent && tableau[i][columns] > 0) {
      portions.push_back({basic[i], tableau[i][columns]});
    }
  }
  return portions;
}

std::vector<Portion> Interpolation::operator()(const Belief& belief,
                                               const std::vector<Belief>& points,
                                               std::span<const double> worths) {
  for (std::size_t i = 0; i < belief.size(); ++i) places_[belief[i].state] = i;
  std::vector<Portion> portions = solved(belief, points, worths);

  std::vector<double> used(belief.size());
  for (const auto& [point, weight] : portions) {
    for (const auto& [state, share] : points[point]) used[places_[state]] += weight * share;
  }
  double excess = 1;
  for (std::size_t i = 0; i < used.size(); ++i) {
    excess = std::max(excess, used[i] / belief[i].probability);
  }
  for (Portion& portion : portions) portion.weight /= excess;
  remainder_.clear();
  for (std::size_t i = 0; i < used.size(); ++i) {
    remainder_.push_back(std::max(belief[i].probability - used[i] / excess, 0.0));
    places_[belief[i].state] = absent;
  }
  return portions;
}

}  // namespace xieta
