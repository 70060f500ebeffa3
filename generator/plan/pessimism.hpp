#pragma once

#include <optional>

#include "plan/expected_rewards.hpp"

namespace xieta {

/// The model with a pessimism penalty on rows, and on good outcomes, that the log seldom showed,
/// since a planner otherwise seeks out the rows whose estimates flatter most. An input that the log
/// avoided in a state that it often saw becomes a last resort. Nothing if there is no penalty to
/// make. `product` is with_task() of the two.
std::optional<Model> with_pessimism(const Model& model, const Task& task, const Model& product,
                                    const ExpectedRewards& rewards);

}  // namespace xieta
