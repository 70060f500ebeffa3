#pragma once

#include "plan/size_frontier.hpp"

namespace xieta {

struct SizeLimit {
  std::size_t nodes;
  std::size_t pairs;  ///< Of state and node, in the loop of a controller that is cut down to it.
};

/// Down from a controller that is known to be the best for a tracked model, whose `product` with
/// the task is given. An interval model's found go by their worst case. If `best` is past the
/// limit, a entry just within it is sought with particular care.
SizeFrontier compress_tracked(const Controller& best, const Model& model, const Task& task,
                              const Model& product, SizeLimit limit);

}  // namespace xieta
