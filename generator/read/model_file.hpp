#pragma once

#include <string>

#include "domain/model.hpp"

namespace xieta {

/// Reads a saved model (JSON) or a model table, whichever the file holds.
Model read_model(const std::string& path);

}  // namespace xieta
