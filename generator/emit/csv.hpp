#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "domain/controller.hpp"

namespace xieta {

/// A name as a CSV cell that reads back as the same name, and that no spreadsheet runs.
std::string csv_cell(std::string_view name);

/// Writes `state,input,output,next`, as read_controller reads it. A detour is a row with a `chance`
/// in place of its output.
void write_controller_table(std::ostream& out, const Controller& controller);

}  // namespace xieta
