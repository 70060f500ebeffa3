// Takes every transition, and one value outside the alphabet in every state. Sends the size of a
// controller, and then each input chosen, as bytes.
#include "board.h"
#include "step.hpp"

int board_main() {
  policy::Controller controller;
  board_put(sizeof controller);
  for (size_t state = 0; state < policy::state_count; ++state) {
    for (size_t output = 0; output <= policy::output_count; ++output) {
      policy::Controller copy = controller;
      board_put(static_cast<uint8_t>(step(copy, static_cast<policy::Output>(output))));
    }
    step(controller, static_cast<policy::Output>(0));  // visits every state in turn
  }
  return 0;
}
