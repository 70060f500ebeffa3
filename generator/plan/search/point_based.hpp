#pragma once

#include "plan/search/unroll.hpp"

namespace xieta {

/// Plans for a model whose state is hidden: point-based value iteration (PBVI), on the beliefs that
/// its own policy reaches, and then that policy unrolled into about `size` nodes. `budget` is in
/// the units of support/work.hpp.
Plan plan_on_beliefs(const Pomdp& pomdp, std::size_t size, double budget);

}  // namespace xieta
