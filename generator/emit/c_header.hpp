#pragma once

#include <string>

#include "emit/header_contents.hpp"

namespace xieta {

/// A C99 header that needs no other file. One source file defines NAME_DEFINE_TABLE before it.
/// The table must start at code 0.
std::string c_header(const HeaderContents& contents);

}  // namespace xieta
