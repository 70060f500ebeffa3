#pragma once

#include <string>

#include "read/survey.hpp"

namespace xieta {

/// A commented spec for the log at `path` that `generate` accepts as it stands. The columns' roles
/// are guesses, and the reward is a placeholder.
std::string starting_spec(const std::string& path, const Survey& survey);

}  // namespace xieta
