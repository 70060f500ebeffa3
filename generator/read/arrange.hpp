#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "domain/log.hpp"
#include "read/log_format.hpp"

namespace xieta {

/// What the rows of some files say about their order.
struct RowOrder {
  struct File {
    std::string name;
    std::size_t first_row;
  };

  std::vector<File> files;
  std::vector<std::string> device_names;
  // By row. Each is empty if the format has no such column.
  std::vector<std::uint32_t> devices;
  std::vector<double> positions;     ///< The `sequence`.
  std::vector<std::uint32_t> lines;  ///< Beside those.
};

/// Takes a log whose steps stand as its rows did, with a run for each row that begins something.
/// Gathers each device's rows, drops those that were logged twice, and breaks history where the
/// sequence jumps.
Log arranged(Log log, const RowOrder& order, const LogFormat& format);

}  // namespace xieta
