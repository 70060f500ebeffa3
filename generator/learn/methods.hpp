#pragma once

#include <vector>

#include "learn/learn.hpp"
#include "learn/learned.hpp"

namespace xieta {

/// A longer log is sampled for the search, and the winners are then refitted on all of it.
inline constexpr std::size_t steps_to_race = 200'000;

/// The settings worth trying on this log, of the learners that `options` allows.
std::vector<Method> methods_for(const Traces& traces, const LearnOptions& options);

}  // namespace xieta
