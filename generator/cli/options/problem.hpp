#pragma once

#include <optional>

#include "cli/arguments.hpp"
#include "read/problem.hpp"

namespace xieta::cli {

/// From --discount or --horizon.
double read_discount(const Arguments& arguments);

/// All that `generate` reads from files. It has either a log or a saved ensemble.
struct Inputs {
  Problem problem;
  std::optional<Log> log;
  Ensemble saved;
};

/// Nothing is learned yet, so that a fault in these shows before the wait.
Inputs read_inputs(const Arguments& arguments, const Spec& spec);

}  // namespace xieta::cli
