#pragma once

#include "solve/search/unroll.hpp"

namespace xieta {

/// Plans for a model whose state is hidden: point-based value iteration, on the beliefs that its
/// own policy reaches, and then that policy unrolled into about `size` nodes. `budget` is roughly
/// in nanoseconds, but counted and not timed.
Plan plan_on_beliefs(const Dynamics& dynamics, std::size_t size, double budget);

}  // namespace xieta
