#pragma once

#include "domain/controller.hpp"
#include "domain/task.hpp"
#include "plan/exact/policy.hpp"

namespace xieta {

/// The controller that follows a tracked model's state and the task's mode, and plays `policy`,
/// which is one for with_task(model, task).
Controller tracking_controller(const Model& model, const Task& task, const Policy& policy);

}  // namespace xieta
