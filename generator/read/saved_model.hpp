#pragma once

#include "domain/ensemble.hpp"
#include "read/text_file.hpp"

namespace xieta {

/// Reads the JSON that write_saved_model writes.
Ensemble read_saved_model(TextFile file);

}  // namespace xieta
