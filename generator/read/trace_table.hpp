#pragma once

#include <string>
#include <vector>

#include "domain/traces.hpp"

namespace xieta {

/// Reads logs of `episode` (optional), `input`, `output`. Each episode begins at a reset, but a
/// file of one episode is an unbroken run that began long before. No run spans two files.
Traces read_traces(const std::vector<std::string>& paths);

}  // namespace xieta
