#pragma once

#include <string>

#include "domain/controller.hpp"

namespace xieta {

/// Reads a controller from `state,input,output,next`: in `state` send `input`, and on `output` go
/// to `next`. It starts in the first row's state. An output that a state does not list leaves it
/// there, and one that `symbols` lacks cannot happen. A state with both is refused, since that may
/// be a misspelling.
Controller read_controller(const std::string& path, const Symbols& symbols);

}  // namespace xieta
