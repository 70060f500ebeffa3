#pragma once

#include "assess/explanation.hpp"
#include "emit/report/html.hpp"
#include "emit/summary.hpp"

// The parts of the report, in order.
namespace xieta::report {

// In value_sections.cpp.
Html headline(const Findings& findings);
Html gaps_section(const Findings& findings);
Html rivals_section(const Findings& findings);
Html devices_section(const Findings& findings);
Html sizes_section(const Findings& findings);

// In controller_section.cpp.
Html controller_section(const Findings& findings);

// In model_sections.cpp.
Html model_section(const Findings& findings);
Html coverage_section(const Findings& findings);

// In graph.cpp.
/// A drawing of the start and the busiest nodes among `stories`, with its caption.
Html controller_graph(const Controller& controller, std::vector<NodeStory> stories);

}  // namespace xieta::report
