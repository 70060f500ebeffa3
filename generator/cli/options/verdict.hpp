#pragma once

#include <optional>
#include <vector>

#include "cli/arguments.hpp"
#include "emit/summary.hpp"

namespace xieta::cli {

/// What the verdict must say.
struct Requirements {
  bool must_win = false;
  std::optional<double> least_value;
};

/// The options that name a rule to beat, and what the controller must achieve.
std::vector<Option> verdict_options();
Requirements read_requirements(const Arguments& arguments);

/// Throws UnmetRequirement if the verdict falls short.
void require(const Requirements& requirements, const Findings& findings);

}  // namespace xieta::cli
