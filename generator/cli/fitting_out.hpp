#pragma once

#include <optional>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/setup.hpp"
#include "verify/monitor.hpp"

// From a model to all that the device is given.
namespace xieta::cli {

/// The options that add parts to a controller.
std::vector<Option> part_options();

/// Leaves in `findings` the design for its model: within the budgets, with overrides if they are
/// asked for, and checked against the prohibitions. Returns its monitor, if that is asked for.
std::optional<Monitor> fit_out(const Arguments& arguments, const Setup& setup,
                               const DesignOptions& options, const Workers& workers,
                               Findings& findings);

}  // namespace xieta::cli
