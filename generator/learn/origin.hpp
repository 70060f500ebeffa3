#pragma once

#include "domain/ensemble.hpp"

namespace xieta {

/// Counts a log's steps. With `find_avoided`, it also notes the inputs that never followed each, as
/// in a log taken under a controller. A learner that sees no difference between those situations
/// and others merges them, and so would vouch for inputs that were never tried there.
Origin origin_of(const Traces& traces, bool find_avoided);

}  // namespace xieta
