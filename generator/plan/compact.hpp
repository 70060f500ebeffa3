#pragma once

#include "domain/controller.hpp"

namespace xieta {

/// minimized(), for a controller that has detours or overrides.
Controller compacted(const Controller& controller);

}  // namespace xieta
