#pragma once

#include <string>

#include "domain/model.hpp"

namespace xieta {

/// Reads the JSON that write_saved_model writes. `name` is the file's, for messages.
Model parse_saved_model(const std::string& text, const std::string& name);

}  // namespace xieta
