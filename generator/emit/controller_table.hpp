#pragma once

#include <iosfwd>

#include "domain/controller.hpp"

namespace xieta {

/// Writes `state,input,output,next`, as read_controller reads it. A detour is a row with a
/// `chance` in place of its output.
void write_controller_table(std::ostream& out, const Controller& controller);

}  // namespace xieta
