#pragma once

#include <string>

#include "domain/measured.hpp"

namespace xieta {

/// Reads a saved model (JSON) or a model table, whichever the file holds.
MeasuredModel read_measured_model(const std::string& path);
inline Model read_model(const std::string& path) { return read_measured_model(path).model; }

}  // namespace xieta
