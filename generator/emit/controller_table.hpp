#pragma once

#include <iosfwd>

#include "domain/controller.hpp"

namespace xieta {

/// Writes `state,input,output,next`, as read_controller reads it.
void write_controller_table(std::ostream& out, const Controller& controller);

}  // namespace xieta
