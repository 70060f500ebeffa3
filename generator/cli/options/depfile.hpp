#pragma once

#include "cli/arguments.hpp"
#include "cli/output_files.hpp"

namespace xieta::cli {

inline constexpr Option depfile_option{
    "depfile", Option::writes, "FILE",
    "the files that the header was made from, for Make or Ninja"};

/// Does nothing without that option.
void write_depfile(const Arguments& arguments, OutputFiles& files);

}  // namespace xieta::cli
