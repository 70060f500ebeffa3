#pragma once

#include <optional>
#include <vector>

#include "domain/controller.hpp"
#include "domain/problem.hpp"
#include "domain/task.hpp"

namespace xieta {

/// Sends one input, or the first that the task allows where it forbids that one.
struct FixedInput {
  Input input;
  Controller controller;
};

/// The one that earns most on the model, among those that keep the budgets.
std::optional<FixedInput> best_fixed_input(const Model& model, const Task& task,
                                           const std::vector<Budget>& budgets);

}  // namespace xieta
