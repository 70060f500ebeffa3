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

/// For a model whose state is hidden. Controllers of `wanted` nodes get particular care.
SizeFrontier search_frontier(const Model& model, const Task& task, std::size_t wanted,
                             const Workers& workers);

struct SizeLimit {
  std::size_t nodes;
  std::size_t pairs;  ///< Of state and node, in the loop of a controller that is cut down to it.
};

/// The frontier below a controller that is known to be the best for a tracked model, whose
/// `product` with the task is given. On an interval model, values are worst cases. If `best` is
/// past the limit, a controller just within it is sought with particular care.
SizeFrontier compress_tracked(const Controller& best, const Model& model, const Task& task,
                              const Model& product, SizeLimit limit);

}  // namespace xieta
