#pragma once

#include "cli/arguments.hpp"
#include "read/spec.hpp"

namespace xieta::cli {

inline constexpr Option spec_option{"spec", Option::reads, "SPEC.toml",
                                    "options, columns, rewards and prohibitions; flags override it",
                                    true};

/// Runs a command on its flags and, where they are silent, on those of the spec's settings that are
/// among `taken`. A spec may hold any option of `generate`. Without one, `run` gets an empty Spec.
void run_with_spec(const Arguments& flags, const std::vector<Option>& taken, std::ostream& out,
                   void (*run)(const Arguments&, const Spec&, std::ostream&));

}  // namespace xieta::cli
