#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace xieta::cli {

/// The whole program, given the words after its name. Returns the exit status.
int run(const std::vector<std::string>& words, std::ostream& out, std::ostream& err);

}  // namespace xieta::cli
