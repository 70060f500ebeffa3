#ifndef XIETA_SELF_TEST_HPP
#define XIETA_SELF_TEST_HPP

#include <stddef.h>

#include "xieta/flash.h"

extern "C++" {  // an old gcc takes system headers for C
namespace xieta {
namespace runtime {

/// A randomised controller's vectors have a seed for each event, which decides its draw.
template <class Vectors, class Controller>
auto load_dice(Controller* controller, size_t i) -> decltype(controller->seed(0)) {
  controller->seed(XIETA_READ(Vectors::seeds[i]));
}
template <class Vectors>
void load_dice(const void*, size_t) {}

/// Replays generated vectors on a controller of its own. True if every state and input is the
/// expected one. Takes time in proportion to the number of vectors.
template <class Controller, class Vectors>
bool replay() {
  Controller controller;
  for (size_t i = 0; i < Vectors::vector_count; ++i) {
    const size_t event = XIETA_READ(Vectors::events[i]);
    load_dice<Vectors>(&controller, i);
    if (event == Vectors::reset_event) {
      controller.reset();
    } else {
      controller.step(static_cast<typename Controller::Output>(event));
    }
    if (controller.state() != XIETA_READ(Vectors::expected_states[i]) ||
        static_cast<size_t>(controller.input()) != XIETA_READ(Vectors::expected_inputs[i])) {
      return false;
    }
  }
  return true;
}

}  // namespace runtime
}  // namespace xieta
}

#endif
