#pragma once

#include <cstdint>
#include <vector>

#include "domain/controller.hpp"

namespace xieta {

/// One walk, as parallel arrays: an event, then where the controller must be and what it must send.
struct TestVectors {
  std::uint32_t reset_event;  ///< Every smaller event is an output.
  std::vector<std::uint32_t> events;
  std::vector<std::uint32_t> seeds;  ///< Set before the event, to decide its draw if it has one.
  std::vector<std::uint32_t> expected_states;
  std::vector<std::uint32_t> expected_inputs;
};

/// A walk over every transition that `reference` can reach. The inputs are those of `reference`, so
/// a fault in minimising or packing shows. The states are those of `controller`, so a wrong
/// successor shows even where it sends the same input. Throws BadInput past four million steps.
/// Each edge is taken with each of its detours, unless one is so rare that no 16-bit seed draws it.
TestVectors derive_vectors(const Controller& controller, const Controller& reference);

}  // namespace xieta
