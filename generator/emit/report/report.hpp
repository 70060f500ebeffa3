#pragma once

#include <string>

#include "emit/drift_text.hpp"
#include "emit/stamp.hpp"
#include "emit/summary.hpp"

namespace xieta::report {

/// The page of `generate --report`. Its size is bounded, however large the findings are. `name` and
/// `stamp` are the header's, and tie the two together.
std::string review_page(const Findings& findings, const std::string& name, const Stamp& stamp);

/// The page of `check --report`.
std::string control_chart(const Checkup& checkup);

}  // namespace xieta::report
