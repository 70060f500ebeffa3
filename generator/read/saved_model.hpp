#pragma once

#include <string>

#include "domain/measured.hpp"

namespace xieta {

/// Reads the JSON that write_saved_model writes. `name` is the file's, for messages.
MeasuredModel parse_saved_model(const std::string& text, const std::string& name);

}  // namespace xieta
