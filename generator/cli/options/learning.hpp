#pragma once

#include "cli/arguments.hpp"
#include "learn/learn.hpp"

namespace xieta::cli {

/// The options that `learn` and `generate` share.
std::vector<Option> learning_options();
LearnOptions read_learning_options(const Arguments& arguments);

/// Whether an option means nothing once the model is given.
bool is_for_learning(const std::string& name);

/// Uses every core unless --threads says otherwise, and shows progress if stderr is a terminal.
Workers make_workers(const Arguments& arguments);

}  // namespace xieta::cli
