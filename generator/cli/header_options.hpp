#pragma once

#include <vector>

#include "cli/arguments.hpp"
#include "cli/output_files.hpp"
#include "domain/controller.hpp"

namespace xieta::cli {

/// The options of every command that writes a header.
std::vector<Option> header_options();

/// Throws BadInput for what write_header would refuse, so that no long work comes first.
void check_header_options(const Arguments& arguments);

/// `unminimised` behaves as `controller` does, and is the source of the test vectors.
void write_header(const Arguments& arguments, const Controller& controller,
                  const Controller& unminimised, OutputFiles& files);

}  // namespace xieta::cli
