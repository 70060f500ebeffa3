#pragma once

#include <vector>

#include "domain/controller.hpp"
#include "plan/search/shrink.hpp"
#include "support/workers.hpp"

namespace xieta {

struct SizedController {
  Controller controller;  ///< Not yet minimised.
  std::size_t size = 0;   ///< Once it is.
  double value = 0;
  bool is_exact = false;  ///< Whether the value is, on the model that the frontier was made for.
};

/// The Pareto frontier: controllers of many sizes, smallest first, each worth more than the one
/// before.
using SizeFrontier = std::vector<SizedController>;

SizedController sized(const Controller& controller, double value);
SizeFrontier without_dominated(SizeFrontier found);

/// How many nodes can be evaluated against every state some thousands of times.
std::size_t affordable_nodes(const Model& model);
/// shrink(), with the budget that affordable_nodes() assumes.
std::vector<ValuedPlan> shrunk(const Pomdp& pomdp, const Plan& plan, std::size_t wanted);

/// For a model whose state is hidden. Controllers of `wanted` nodes get particular care.
SizeFrontier search_frontier(const Model& model, const Task& task, std::size_t wanted,
                             const Workers& workers);

}  // namespace xieta
