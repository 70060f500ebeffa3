#pragma once

#include <optional>
#include <vector>

#include "domain/controller.hpp"
#include "plan/search/shrink.hpp"
#include "support/workers.hpp"

namespace xieta {

/// The work that a unit of effort buys on each of two threads: about five seconds.
inline constexpr double work_of_effort = 3e10;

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

/// How far a search goes after its quick first pass. A larger limit only adds to what it finds.
struct SearchPlan {
  double effort = 0;                 ///< In units of work_of_effort.
  std::optional<std::size_t> limit;  ///< On the nodes, if the user gave one.
  double enough = HUGE_VAL;          ///< It ends once a controller that fits is worth this.
  const Controller* seed = nullptr;  ///< Optional. It must keep the task's prohibitions.
};

/// For a model whose state is hidden.
SizeFrontier search_frontier(const Model& model, const Task& task, const SearchPlan& search,
                             const Workers& workers);

struct SizeLimit {
  std::size_t nodes;
  std::size_t pairs;  ///< Of state and node, in the loop of a controller that is cut down to it.
};

/// The frontier below a controller that is known to be the best for a tracked model, whose
/// `product` with the task is given. On an interval model, values are worst cases. `effort` is
/// spent only if `best` is past the limit.
SizeFrontier compress_tracked(const Controller& best, const Model& model, const Task& task,
                              const Model& product, SizeLimit limit, double effort,
                              const Workers& workers);

}  // namespace xieta
