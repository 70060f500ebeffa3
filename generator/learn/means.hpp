#pragma once

#include "domain/ensemble.hpp"

namespace xieta {

/// Gives a model of `part`, which is a slice of the log, the mean of each measured column.
///
/// A branch gets the mean of its (input, output). In a tracked model it then moves towards its own
/// mean, as far as the spread between states exceeds chance. A step that the log never shows gets
/// the mean of its output, or else of all; one that it shows but never measured gets 0. Under a
/// delay the input that is sent and the one that arrives each have a part, and the two add up.
void add_means(Fitted& fitted, const Traces& part, const Log& log);

}  // namespace xieta
