#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "domain/controller.hpp"
#include "domain/model.hpp"

// Graphs for Graphviz, with one arrow for each pair of states.
namespace xieta {

void write_dot(std::ostream& out, const Model& model);

/// `names` are by node. Detours are dashed.
void write_dot(std::ostream& out, const Controller& controller,
               const std::vector<std::string>& names);

/// Writes what read_model_table reads, with every digit. A table has no place for evidence or
/// fallbacks.
void write_model_table(std::ostream& out, const Model& model);

/// PRISM's explicit files: .tra, .sta, .lab and .srew.
struct PrismFiles {
  std::ostream& transitions;
  std::ostream& states;
  std::ostream& labels;
  std::ostream& rewards;
};

/// Writes an MDP, or an interval MDP. PRISM puts labels and rewards on states, so each of its
/// states is one of the model's together with the step that led there.
///
/// It has no discount either. With one below 1, every step may instead end in a sink, so that the
/// total reward is the discounted one. Nor does it take negative rewards: every step pays the
/// returned amount more than in the model.
double write_prism(const PrismFiles& files, const Model& model, double discount);

}  // namespace xieta
