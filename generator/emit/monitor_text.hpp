#pragma once

#include <string>

#include "emit/header_contents.hpp"

namespace xieta {

/// The Monitor type in the header's language, or nothing if it has no monitor.
std::string monitor_text(const HeaderContents& contents);

}  // namespace xieta
