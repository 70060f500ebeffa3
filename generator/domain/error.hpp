#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace xieta {

/// A failure that the user can mend. Its message says where, what and how, in one or two lines.
struct UserError : std::runtime_error {
  template <class... Args>
  explicit UserError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// Bad input or usage: exit status 2.
struct BadInput : UserError {
  using UserError::UserError;
};

/// The input is sound, but what the user asked for cannot be had: exit status 1.
struct UnmetRequirement : UserError {
  using UserError::UserError;
};

}  // namespace xieta
