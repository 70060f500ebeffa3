#pragma once

#include <string>

#include "emit/stamp.hpp"
#include "emit/summary.hpp"

namespace xieta::report {

/// The page of `generate --report`. Its size is bounded,
/// whatever that of the findings. `name` and `stamp` are the header's, and tie the two together.
std::string review_page(const Findings& findings, const std::string& name, const Stamp& stamp);

}  // namespace xieta::report
