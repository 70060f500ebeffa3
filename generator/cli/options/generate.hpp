#pragma once

#include "cli/arguments.hpp"
#include "emit/summary.hpp"
#include "plan/design.hpp"
#include "read/problem.hpp"

// The options that only `generate` takes.
namespace xieta::cli {

// In problem.cpp.

/// From --discount or --horizon.
double read_discount(const Arguments& arguments);

/// All that `generate` reads from files. It has either a log or a saved ensemble.
struct Inputs {
  Problem problem;
  std::optional<Log> log;
  Ensemble saved;
  std::vector<std::string> notes;  ///< From reading the files.
};

/// Nothing is learned yet, so that a fault in these shows before the wait.
Inputs read_inputs(const Arguments& arguments, const Spec& spec);

// In design.cpp.

/// The options that shape the controller.
std::vector<Option> design_options();
DesignOptions read_design_options(const Arguments& arguments);

// In verdict.cpp.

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
