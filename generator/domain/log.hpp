#pragma once

#include <map>
#include <string>
#include <vector>

#include "domain/coding.hpp"
#include "domain/traces.hpp"

namespace xieta {

/// Numbers by the name of the log's column that they come from.
using Measurements = std::map<std::string, std::vector<double>>;

/// All that was read from some logs.
struct Log {
  Traces traces;
  Coding coding;
  Measurements measurements;       ///< One for each step; NaN for an empty cell.
  std::vector<std::string> notes;  ///< Lines that were passed over, and breaks in history.
};

}  // namespace xieta
