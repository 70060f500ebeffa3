#pragma once

#include "solve/budget/allocation.hpp"

namespace xieta {

/// A tracked model is cheap to solve for nearly the long run.
inline constexpr double patient_discount = 0.999;

/// Whether lp_solve takes the whole program in a moment.
bool is_small_program(const Ledger& ledger);

/// The occupation-measure program of a tracked model without a discount, with a row for each
/// budget. Its shares are by row of as_game(ledger.product).
Allocation best_occupation(const Ledger& ledger, const Values& limits);

/// The same by column generation, which suits any size: the recurrent classes of policies that are
/// best at some prices on the costs are mixed, and the mix sets the next prices.
Allocation best_occupation_by_prices(const Ledger& ledger, const Values& limits);

/// Plays those shares by Eq. 11, and elsewhere heads for the states that have some. If the shares
/// lie in several recurrent classes, each spends something else, so check the result.
Controller occupying_controller(const Model& model, const Task& task, const Ledger& ledger,
                                const Values& shares);

}  // namespace xieta
