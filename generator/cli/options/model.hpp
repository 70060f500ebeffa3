#pragma once

#include "cli/arguments.hpp"
#include "domain/model.hpp"

namespace xieta::cli {

/// The options that say which model to compute with, followed by `others`.
std::vector<Option> with_model_options(const std::vector<Option>& others);

/// The model, widened to the given confidence, with the rewards table's rewards on its branches.
Model read_rewarded_model(const Arguments& arguments);

/// Throws BadInput if the model is a learned one, which pays nothing, and no rewards are given.
void require_rewards(const Arguments& arguments, const Model& model);

}  // namespace xieta::cli
