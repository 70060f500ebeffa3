#pragma once

#include <string>

#include "emit/header_contents.hpp"

namespace xieta {

/// A C++11 header. If `standalone`, the runtime is inside it.
std::string cpp_header(const HeaderContents& contents, bool standalone);

}  // namespace xieta
