#pragma once

#include "domain/controller.hpp"

namespace xieta {

/// The one smallest controller that answers every sequence of outputs as this one does. Takes
/// O(outputs × nodes × log nodes).
Controller minimized(const Controller& controller);

/// minimized(), for a controller that has detours or overrides.
Controller compacted(const Controller& controller);

}  // namespace xieta
