#pragma once

#include "domain/ensemble.hpp"
#include "read/text_file.hpp"

namespace xieta {

/// Reads the JSON that write_saved_model writes.
Ensemble read_saved_model(TextFile file);

/// Format 1 saved only the expanded mixture. This parts it into its components again, with every
/// state keeping its number, and marks those whose rows a delay has copied.
std::vector<Fitted> components_of_format_1(Fitted mixture);

}  // namespace xieta
