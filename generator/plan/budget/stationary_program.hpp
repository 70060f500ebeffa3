#pragma once

#include "plan/budget/allocation.hpp"

namespace xieta {

/// A tracked model is cheap to solve for nearly the long run.
inline constexpr double patient_discount = 0.999;

/// Whether lp_solve takes the whole program in a moment.
bool is_small_program(const LongRunEvaluator& long_run);

/// The occupation-measure program of a tracked model without a discount, with a row for each
/// budget. Its shares are by row of as_game(long_run.product).
Allocation best_occupation(const LongRunEvaluator& long_run, const Values& limits);

/// The same by column generation, which suits any size: the recurrent classes of policies that are
/// best at some prices on the costs are mixed, and the mix sets the next prices.
Allocation best_occupation_by_prices(const LongRunEvaluator& long_run, const Values& limits);

/// Plays those shares by Eq. 11, and elsewhere heads for the states that have some. If the shares
/// lie in several recurrent classes, each spends something else, so check the result.
Controller occupying_controller(const Model& model, const Task& task,
                                const LongRunEvaluator& long_run, const Values& shares);

}  // namespace xieta
