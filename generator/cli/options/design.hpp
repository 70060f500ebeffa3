#pragma once

#include <vector>

#include "cli/arguments.hpp"
#include "plan/design.hpp"

namespace xieta::cli {

/// The options that shape the controller.
std::vector<Option> design_options();
DesignOptions read_design_options(const Arguments& arguments);

/// Whether those options rule out a hidden model.
bool needs_tracked_model(const Arguments& arguments);

}  // namespace xieta::cli
