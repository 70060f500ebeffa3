#pragma once

#include <string>

#include "domain/model.hpp"

namespace xieta {

/// Reads `state,input,output,next,probability`, with optional `reward` and `start`. States are
/// numbered in order of appearance.
Model read_model_table(const std::string& path);

}  // namespace xieta
