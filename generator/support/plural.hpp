#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace xieta {

/// "1 state", "2 states".
inline std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace xieta
