#pragma once

#include <vector>

#include "assess/explanation.hpp"
#include "emit/report/html.hpp"

namespace xieta::report {

/// A drawing of the start and the busiest nodes among `stories`, with its caption.
Html controller_graph(const Controller& controller, std::vector<NodeStory> stories);

}  // namespace xieta::report
