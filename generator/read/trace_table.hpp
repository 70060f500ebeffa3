#pragma once

#include <string>
#include <vector>

#include "domain/log.hpp"
#include "read/log_format.hpp"

namespace xieta {

/// Each episode begins at a reset, and so does the row after a repeated header. But a file of one
/// episode is a run that began long before. No run spans two files.
Log read_log(const std::vector<std::string>& paths, const LogFormat& format = {});

}  // namespace xieta
