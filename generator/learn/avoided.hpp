#pragma once

#include "domain/model.hpp"
#include "domain/traces.hpp"

namespace xieta {

/// A log taken under a controller never shows some inputs after some steps. A learner that sees no
/// difference between those situations and others merges them, and so vouches for inputs that were
/// never tried there. This tells them apart again, and leaves those rows without evidence. A log of
/// random inputs changes nothing.
Model with_avoided_inputs_marked(Model model, const Traces& traces);

}  // namespace xieta
