#pragma once

#include <string>
#include <string_view>

namespace xieta {

/// A name as a CSV cell that reads back as the same name, and that no spreadsheet runs.
std::string csv_cell(std::string_view name);

}  // namespace xieta
