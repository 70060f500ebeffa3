#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "domain/controller.hpp"
#include "support/random.hpp"

namespace xieta::test {

/// Symbols x0, x1, ... and y0, y1, ...
Symbols sample_symbols(std::size_t inputs, std::size_t outputs);

/// Random inputs and edges, except that output 0 visits every node in turn.
Controller sample_controller(Random& random, std::size_t nodes, const Symbols& symbols);

/// Writes a header in this process, given options such as "-o policy.hpp --standalone".
void write_header(const std::string& options, const Controller& controller,
                  const Controller& unminimised);
inline void write_header(const std::string& options, const Controller& controller) {
  write_header(options, controller, controller);
}

}  // namespace xieta::test
