#pragma once

#include "domain/controller.hpp"
#include "domain/task.hpp"
#include "solve/policy.hpp"
#include "support/workers.hpp"

namespace xieta {

struct DesignOptions {
  Solver solver = Solver::automatic;
};

/// A controller, and what its model says of it.
struct Design {
  Controller controller;   ///< Pruned, minimal and total.
  Controller unminimized;  ///< Behaves the same. Test vectors come from this one.
  double value = 0;        ///< The expected discounted reward of `controller`.
  bool open_loop = false;
};

/// Model + Task -> the controller to emit.
Design design_controller(const Model& model, const Task& task, const DesignOptions& options,
                         const Workers& workers);

}  // namespace xieta
