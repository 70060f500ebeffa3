#pragma once

#include "domain/priced.hpp"

// Changes to a model that are made only to plan on it.
namespace xieta {

/// At each step, with this chance, the plant goes on in any state of its component, drawn by how
/// long the log stayed there.
PricedModel with_moves(const PricedModel& priced, double chance);

/// Each ending leads to the start, so that the model runs episode after episode.
PricedModel with_restarts(const PricedModel& priced);

/// The model that maximises a ratio: it has its restarts, and each step is charged `price` for each
/// unit of its duration or, without durations, for ending an episode.
Model at_price(const PricedModel& priced, double price);

/// Each ending leads to a final state, which pays nothing and only repeats that ending's output.
/// The model must pay all rewards itself. It may have intervals. `ends` is as in PricedModel.
Model with_final_states(Model paying, std::span<const double> ends);

/// The same at the endings of an ensemble's log.
Model with_final_states(Model paying, const Ensemble& ensemble);

}  // namespace xieta
