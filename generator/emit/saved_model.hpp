#pragma once

#include <iosfwd>

#include "domain/ensemble.hpp"

namespace xieta {

/// Writes a precise model as JSON, one state a line. docs/formats.md describes it.
void write_saved_model(std::ostream& out, const Ensemble& ensemble);

}  // namespace xieta
