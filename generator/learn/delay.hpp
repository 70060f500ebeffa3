#pragma once

#include "domain/expand.hpp"

namespace xieta {

/// Pairs each output with the input sent `delay` steps before it, in delayed_symbols().
Traces without_delay(const Traces& traces, std::size_t delay);

/// For a model that was learned from such a log. Throws BadInput if it would be too large to plan
/// on.
Fitted delayed(Model model, std::size_t delay);

/// How many branches a learner should keep to, for planning to be quick once the inputs in flight
/// join the state.
double branch_budget(std::size_t inputs, std::size_t delay);

}  // namespace xieta
