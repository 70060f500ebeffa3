#pragma once

#include <string>

#include "domain/expand.hpp"

namespace xieta {

/// Reads a saved model (JSON) or a model table, whichever the file holds.
Ensemble read_model_file(const std::string& path);
inline Model read_model(const std::string& path) { return expanded(read_model_file(path)); }

}  // namespace xieta
