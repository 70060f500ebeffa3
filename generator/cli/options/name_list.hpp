#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"

namespace xieta::cli {

/// Which of `names` an option such as `a,b,"c,d"` lists. None, if the option is absent.
std::vector<bool> listed_in(const Arguments& arguments, const std::string& option,
                            const std::vector<std::string>& names);

}  // namespace xieta::cli
