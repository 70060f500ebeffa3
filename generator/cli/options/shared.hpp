#pragma once

#include "cli/arguments.hpp"
#include "learn/learn.hpp"
#include "read/spec.hpp"

// The options that several commands take.
namespace xieta::cli {

// In model.cpp.

/// The options that say which model to compute with, followed by `others`.
std::vector<Option> with_model_options(const std::vector<Option>& others);

/// The model, widened to the given confidence, with the rewards table's rewards on its branches.
Model read_rewarded_model(const Arguments& arguments);

/// Throws BadInput if the model is a learned one, which pays nothing, and no rewards are given.
void require_rewards(const Arguments& arguments, const Model& model);

// In learning.cpp.

/// The options that `learn` and `generate` share.
std::vector<Option> learning_options();
LearnOptions read_learning_options(const Arguments& arguments);

/// Whether an option means nothing once the model is given.
bool is_for_learning(const std::string& name);

/// Uses every core unless --threads says otherwise, and shows progress if stderr is a terminal.
Workers make_workers(const Arguments& arguments);

// In spec.cpp.

inline constexpr Option spec_option{"spec", Option::reads, "SPEC.toml",
                                    "options, columns, rewards and prohibitions; flags override it",
                                    true};

/// Runs a command on its flags and, where they are silent, on those of the spec's settings that are
/// among `taken`. A spec may hold any option of `generate`. Without one, `run` gets an empty Spec.
void run_with_spec(const Arguments& flags, const std::vector<Option>& taken, std::ostream& out,
                   void (*run)(const Arguments&, const Spec&, std::ostream&));

}  // namespace xieta::cli
