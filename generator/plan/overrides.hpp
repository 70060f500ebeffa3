#pragma once

#include "domain/rules.hpp"
#include "plan/design.hpp"

namespace xieta {

/// The design, with an edge for every input that may be sent in place of its own. After one it
/// keeps the prohibitions, and goes on in its best node for what the model then suggests. With
/// `may_grow`, a controller that is optimal for a tracked model gains the states to stay so, and
/// one that is too large to evaluate in every state gives way to the optimal one.
Design with_overrides(Design design, const Model& model, const Task& task,
                      const std::vector<Prohibition>& prohibitions, bool may_grow);

}  // namespace xieta
