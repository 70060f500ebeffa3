#pragma once

#include "domain/controller.hpp"

namespace xieta {

/// The nodes that `start` can reach, numbered breadth first from it.
Controller pruned(const Controller& controller, Node start = Node(0));

/// The one smallest controller that answers every sequence of outputs as this one does. Takes
/// O(outputs × nodes × log nodes).
Controller minimized(const Controller& controller);

}  // namespace xieta
