// Runs the controller and its monitor, until the plant closes the link.
#include "policy.hpp"
#include "radio.h"

int board_main() {
  static policy::Controller controller;
  static policy::Monitor monitor;
  // An override starts the hold, so the controller has to carry it on.
  if (controller.step(policy::Input::slow, policy::Output::strong) != policy::Input::slow) return 1;
  controller.reset();
  for (;;) {
    const int32_t rssi = transmit(static_cast<int>(controller.input()));
    if (rssi == radio_closed) return 0;
    const policy::Output answer =
        rssi == radio_lost ? policy::Output::lost : policy::bin_output(rssi);
    if (monitor.observe(controller.state(), answer)) print("alarm\n");
    controller.step(answer);
  }
}
