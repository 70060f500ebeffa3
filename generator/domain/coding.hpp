#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace xieta {

/// A measurement in whole units of 10^-decimals, which is all that a device needs to hold.
using Scaled = std::int32_t;
inline constexpr int max_decimals = 9;

/// floor(value × 10^decimals), exact for a value written with up to 15 digits, and held within the
/// range of the type. Rounding down keeps a value below an edge whenever it was below it.
Scaled scaled(double value, int decimals);
double unscaled(Scaled reading, int decimals);

/// Divides a numeric column. The host and a device share the one rule in bin().
struct Bins {
  int decimals = 0;
  std::vector<Scaled> edges;  ///< Rising. An edge belongs to the bin above it.

  std::size_t size() const { return edges.size() + 1; }
  std::size_t bin(Scaled reading) const {
    return std::ranges::upper_bound(edges, reading) - edges.begin();
  }
  bool operator==(const Bins&) const = default;
};

/// The fewest decimals that hold all of `values` exactly, or else the most that keep them in range.
int decimals_for(const std::vector<double>& values);

/// `count` bins that share `values` as evenly as ties allow, none of them empty. Nothing if too few
/// of the values differ.
std::optional<Bins> quantile_bins(const std::vector<double>& values, std::size_t count,
                                  int decimals);

/// The edges in the units of the log.
std::vector<double> edge_values(const Bins& bins);
/// Such as "<0", "0..2.5" and ">=2.5".
std::vector<std::string> bin_names(const Bins& bins);

/// One column's part of a symbol.
struct Field {
  std::string column;
  /// With bins: a name for each. One more, the last, if an empty cell has a name.
  std::vector<std::string> values;
  std::optional<Bins> bins;

  bool operator==(const Field&) const = default;
};

/// Every combination of the fields' values, joined by '/'. The last field counts fastest, so a
/// symbol's number is (v0 × size1 + v1) × size2 + v2, and so on.
std::vector<std::string> symbol_names(const std::vector<Field>& fields);

/// By value of one of the fields, the sum of `by_symbol` over the symbols that have it.
std::vector<double> value_counts(const std::vector<Field>& fields, std::size_t field,
                                 const std::vector<double>& by_symbol);

/// How a log's columns became symbols. A side that is one undeclared column of names has no fields,
/// and only then may its alphabet be widened and sorted.
struct Coding {
  std::vector<Field> input;
  std::vector<Field> output;

  bool operator==(const Coding&) const = default;
};

}  // namespace xieta
