#pragma once

#include <vector>

#include "domain/ensemble.hpp"

// How a log's inputs were chosen. One that followed something which the log lacks, such as a signal
// strength, gets the credit for what that something did. This is called confounding.
namespace xieta {

/// By input, whether the log marks enough of its steps as drawn to learn it from those alone.
std::vector<bool> often_drawn(const Log& log);

/// Whether some input is often drawn, and some step is not.
bool mixes_draws_and_choices(const Log& log);

/// Whether an input's drawn and chosen steps differ, beyond chance, in how far their outputs or
/// measured values lie from what a model of the whole log expects.
bool draws_disagree(const Log& log, const Fitted& fitted);

/// Whether the inputs leave no room for confounding: they are marked as drawn or chosen, or else
/// after any recent history all those that occur at all are equally likely. That covers even
/// draws, draws within prohibitions, and a rule that acts on the log's own steps.
bool inputs_are_explained(const Log& log);

}  // namespace xieta
