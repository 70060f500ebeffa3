#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace xieta::cli {

/// Runs a job, and tells `err` of its failure. Returns 1 for an unmet requirement, 2 for bad input,
/// and 3 for a fault in xieta itself.
int exit_status(const std::function<void()>& job, std::ostream& err);

/// The whole program, given the words after its name. Returns the exit status.
int run(const std::vector<std::string>& words, std::ostream& out, std::ostream& err);

}  // namespace xieta::cli
