#include "domain/coding.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>

namespace xieta {
namespace {

constexpr std::array<double, max_decimals + 1> scales{1,   1e1, 1e2, 1e3, 1e4,
                                                      1e5, 1e6, 1e7, 1e8, 1e9};
constexpr double largest = std::numeric_limits<Scaled>::max();

}  // namespace

// The product can miss a whole number (0.29 × 100 is 28.999...), but the quotient is rounded just
// as the value was when it was parsed.
Scaled scaled(double value, int decimals) {
  const double nearest = std::round(value * scales[decimals]);
  const double below = nearest / scales[decimals] > value ? nearest - 1 : nearest;
  return static_cast<Scaled>(std::clamp(below, -largest - 1, largest));
}

double unscaled(Scaled reading, int decimals) { return reading / scales[decimals]; }

int decimals_for(const std::vector<double>& values) {
  int decimals = 0;
  double widest = 0;
  for (const double value : values) widest = std::max(widest, std::abs(value));
  for (const double value : values) {
    while (decimals < max_decimals && widest * scales[decimals + 1] <= largest &&
           unscaled(scaled(value, decimals), decimals) != value) {
      ++decimals;
    }
  }
  return decimals;
}

std::optional<Bins> quantile_bins(const std::vector<double>& values, std::size_t count,
                                  int decimals) {
  std::vector<Scaled> readings(values.size());
  std::ranges::transform(values, readings.begin(), [&](double v) { return scaled(v, decimals); });
  std::ranges::sort(readings);
  std::vector<std::size_t> cuts;  // the places where the reading rises
  for (std::size_t i = 1; i < readings.size(); ++i) {
    if (readings[i] > readings[i - 1]) cuts.push_back(i);
  }
  if (cuts.size() + 1 < count) return std::nullopt;

  Bins bins{decimals};
  std::size_t placed = 0;
  auto first = cuts.begin();
  for (std::size_t left = count; left > 1; --left) {
    const std::size_t even = placed + (readings.size() - placed) / left;
    const auto last = cuts.end() - (left - 1);  // leaves a cut for each later edge
    auto cut = std::lower_bound(first, last, even);
    if (cut != first && *cut + cut[-1] > 2 * even) --cut;
    placed = *cut;
    bins.edges.push_back(readings[placed]);
    first = cut + 1;
  }
  return bins;
}

std::vector<double> edge_values(const Bins& bins) {
  std::vector<double> values(bins.edges.size());
  std::ranges::transform(bins.edges, values.begin(),
                         [&](Scaled e) { return unscaled(e, bins.decimals); });
  return values;
}

std::vector<std::string> bin_names(const Bins& bins) {
  const std::vector<double> edges = edge_values(bins);
  std::vector<std::string> names{fmt::format("<{}", edges.front())};
  for (std::size_t i = 1; i < edges.size(); ++i) {
    names.push_back(fmt::format("{}..{}", edges[i - 1], edges[i]));
  }
  names.push_back(fmt::format(">={}", edges.back()));
  return names;
}

std::vector<std::string> symbol_names(const std::vector<Field>& fields) {
  std::vector<std::string> names = fields.front().values;
  for (std::size_t i = 1; i < fields.size(); ++i) {
    std::vector<std::string> longer;
    for (const std::string& name : names) {
      for (const std::string& value : fields[i].values) {
        longer.push_back(fmt::format("{}/{}", name, value));
      }
    }
    names = std::move(longer);
  }
  return names;
}

std::vector<double> value_counts(const std::vector<Field>& fields, std::size_t field,
                                 const std::vector<double>& by_symbol) {
  std::size_t stride = 1;
  for (std::size_t later = field + 1; later < fields.size(); ++later)
    stride *= fields[later].values.size();
  std::vector<double> counts(fields[field].values.size());
  for (std::size_t symbol = 0; symbol < by_symbol.size(); ++symbol) {
    counts[symbol / stride % counts.size()] += by_symbol[symbol];
  }
  return counts;
}

}  // namespace xieta
