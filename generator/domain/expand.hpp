#pragma once

#include <cmath>
#include <span>

#include "domain/ensemble.hpp"

namespace xieta {

inline constexpr double max_expanded_branches = 30e6;

/// About how many branches a model gets once so many inputs in flight join its state.
inline double expanded_branches(double branches, std::size_t inputs, std::size_t delay) {
  return branches * std::pow(inputs, delay);
}
inline bool delay_fits(double branches, std::size_t inputs, std::size_t delay) {
  return expanded_branches(branches, inputs, delay) <= max_expanded_branches;
}
double expanded_branches(const Fitted& fitted);
/// Throws BadInput past max_expanded_branches.
void require_expandable(const Fitted& fitted);

/// A plain model, and the mean of each measured column on each of its branches.
struct MeasuredModel {
  Model model;
  Measurements means;
};

/// The mixture of some of an ensemble's models, as one Model over `symbols`, which must hold all of
/// the ensemble's. Its state also has the inputs in flight and, where the log avoided some inputs
/// after some steps, which those now are. Their rows have no evidence.
MeasuredModel expanded(std::span<const Fitted> models, const Ensemble& ensemble,
                       const Symbols& symbols);

/// Of its components, over its own symbols.
inline Model expanded(const Ensemble& ensemble) {
  return expanded(ensemble.components, ensemble, ensemble.symbols).model;
}

}  // namespace xieta
