#pragma once

#include "domain/priced.hpp"
#include "plan/design.hpp"

namespace xieta {

/// A controller, and the model that it was made for.
struct Proposal {
  /// The mixture of the ensemble's components, at the problem's prices. It also has any moves and
  /// restarts (plan/redirect.hpp), and charges for the time or the episode that a step uses up.
  Model model;
  Design design;     ///< Its values are discounted rewards, on the components as they were fitted.
  double price = 0;  ///< Of that time or episode.
};

/// The best controller found that keeps the prohibitions, the budgets and the limits on size.
/// It is never worse on the model than a baseline that keeps them too.
/// Budgets are kept at the upper ends of their intervals, if any controller can do that. Throws
/// UnmetRequirement if there is none even so.
Proposal plan(const Ensemble& ensemble, const Problem& problem, DesignOptions options,
              const Workers& workers);

/// The design, with an edge for every input that may be sent in place of its own. After one it
/// keeps the prohibitions, and goes on in its best node for what the model then suggests. With
/// `may_grow`, a controller that is optimal for a tracked model gains the states to stay so, and
/// one that is too large to evaluate in every state gives way to the optimal one.
Design with_overrides(Design design, const Model& model, const Task& task,
                      const std::vector<Prohibition>& prohibitions, bool may_grow);

}  // namespace xieta
