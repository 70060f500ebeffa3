#include "synthesize/design.hpp"

#include "domain/error.hpp"
#include "solve/closed_loop.hpp"
#include "solve/minimize.hpp"
#include "solve/tracking.hpp"

namespace xieta {

Design design_controller(const Model& model, const Task& task, const DesignOptions& options,
                         const Workers& /*workers*/) {
  if (!is_tracked(model)) throw BadInput("the model's outputs do not name its next state");
  const Model product = with_task(model, task);
  const Policy policy = optimal_policy(product, task.discount(), options.solver);
  Design design{.unminimized = tracking_controller(model, task, policy)};
  design.controller = minimized(design.unminimized);
  design.value = controller_value(product, design.controller, task.discount());
  design.open_loop = is_open_loop(product, design.controller);
  return design;
}

}  // namespace xieta
