#pragma once

#include <vector>

#include "learn/learn.hpp"
#include "learn/method.hpp"

namespace xieta {

/// The settings worth trying on this log, of the learners that `options` allows.
std::vector<Method> methods_for(const Traces& traces, const LearnOptions& options);

}  // namespace xieta
