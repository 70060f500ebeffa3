#pragma once

#include <vector>

#include "domain/controller.hpp"
#include "domain/model.hpp"
#include "domain/task.hpp"
#include "markov/discounted.hpp"

namespace xieta {

enum class Solver { automatic, lp };

/// The best input in each state of a model whose state is observed, and what it is worth.
struct Policy {
  std::vector<Input> inputs;
  std::vector<double> values;
  double residual = 0;  ///< The largest error in the Bellman equation.
};

/// Maximises discounted reward, taking rewards from the branches; for an interval model, the worst
/// case of it. Ties go to the first input. Throws BadInput rather than return a solution that fails
/// its Bellman check. The result does not depend on `threads`.
Policy optimal_policy(const Model& model, double discount, Solver solver = Solver::automatic,
                      Tolerance tolerance = {}, unsigned threads = 1);

/// Q(s, x): the reward of an input, and the discounted value of the state that follows.
double q_value(const Model& model, double discount, const Policy& policy, State state, Input input);

/// The controller that follows a tracked model's state and the task's mode, and plays `policy`,
/// which is one for with_task(model, task).
Controller tracking_controller(const Model& model, const Task& task, const Policy& policy);

}  // namespace xieta
