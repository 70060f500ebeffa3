#pragma once

#include "domain/ensemble.hpp"

namespace xieta {

/// Format 1 saved only the expanded mixture. This parts it into its components again, with every
/// state keeping its number, and marks those whose rows a delay has copied.
std::vector<Fitted> components_of_format_1(Fitted mixture);

/// Whether no state's evidence differs by input, as under a delay.
bool has_repeated_rows(const Model& model);

}  // namespace xieta
