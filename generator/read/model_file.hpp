#pragma once

#include <string>

#include "domain/expand.hpp"
#include "read/text_file.hpp"

namespace xieta {

/// Reads a saved model (JSON) or a model table, whichever the file holds.
Ensemble read_model_file(const std::string& path);
inline Model read_model(const std::string& path) { return expanded(read_model_file(path)); }

/// Reads the JSON that write_saved_model writes.
Ensemble read_saved_model(TextFile file);

/// Format 1 saved only the expanded mixture. This parts it into its components again, with every
/// state keeping its number, and marks those whose rows a delay has copied.
std::vector<Fitted> components_of_format_1(Fitted mixture);

}  // namespace xieta
