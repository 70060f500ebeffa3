#pragma once

#include "solve/budget/allocation.hpp"

namespace xieta {

/// The occupation-measure program of a tracked model without a discount, with a row for each
/// budget. Its shares are by row of as_game(ledger.product).
Allocation best_occupation(const Ledger& ledger, const Values& limits);

/// Plays those shares by Eq. 11, and elsewhere heads for the states that have some. If the shares
/// lie in several recurrent classes, each spends something else, so check the result.
Controller occupying_controller(const Model& model, const Task& task, const Ledger& ledger,
                                const Values& shares);

}  // namespace xieta
