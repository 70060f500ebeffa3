#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/coding.hpp"

namespace xieta {

/// How one column becomes part of a symbol.
struct FieldFormat {
  std::string column;
  std::vector<std::string> symbols;  ///< All that it may hold, in order; or the names of its bins.
  std::optional<Bins> bins;
  std::size_t quantiles = 0;         ///< If not 0, that many bins, placed by the log.
  std::optional<int> decimals;       ///< Of the quantiles' edges. Without it, as the log has.
  std::optional<std::string> empty;  ///< The name of an empty cell.

  bool is_numeric() const { return bins || quantiles > 0; }
  /// The field, if it needs nothing from a log.
  std::optional<Field> declared() const {
    if (quantiles > 0 || (symbols.empty() && !bins)) return std::nullopt;
    Field field{column, symbols.empty() ? bin_names(*bins) : symbols, bins};
    if (empty) field.values.push_back(*empty);
    return field;
  }
};

/// What a log's columns mean. The defaults read a plain trace table.
struct LogFormat {
  std::vector<FieldFormat> input{{"input"}};
  std::vector<FieldFormat> output{{"output"}};
  std::optional<std::string> episode;  ///< Without it, `episode` if the log has that column.
  /// A counter or a time. History breaks where it falls, or rises by more than `max_step`.
  std::optional<std::string> sequence;
  double max_step = 1;
  std::vector<std::string> measured;  ///< Numeric columns to keep.
  std::vector<std::string> measured_if_present;
  std::optional<std::string> device;    ///< Names the device that took a step.
  std::optional<std::string> duration;  ///< It is among `measured`.
  std::optional<std::string> drawn;     ///< Without it, `drawn` if the log has that column.
};

}  // namespace xieta
