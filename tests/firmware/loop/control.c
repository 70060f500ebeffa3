// control.cpp in C.
#include "policy.h"
#include "radio.h"

int board_main(void) {
  static policy_Controller controller;
  static policy_Monitor monitor;
  if (policy_step_sent(&controller, policy_Input_slow, policy_Output_strong) != policy_Input_slow)
    return 1;
  policy_reset(&controller);
  for (;;) {
    const int32_t rssi = transmit((int)policy_input(&controller));
    if (rssi == radio_closed) return 0;
    const policy_Output answer = rssi == radio_lost ? policy_Output_lost : policy_bin_output(rssi);
    if (policy_observe(&monitor, policy_state(&controller), answer)) print("alarm\n");
    policy_step(&controller, answer);
  }
}
