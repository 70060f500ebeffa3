#pragma once

#include <string>

#include "domain/task.hpp"
#include "emit/vocabulary.hpp"
#include "read/log_format.hpp"

namespace xieta {

/// A header whose Explorer draws inputs that `guard` allows, and writes steps as lines of a log in
/// this format. In C++ the runtime is inside it if `standalone`, and in C always.
std::string explorer_header(const Vocabulary& vocabulary, const Task& guard,
                            const LogFormat& format, bool standalone);

}  // namespace xieta
