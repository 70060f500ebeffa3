// Counts a monitor's alarms over a run whose outputs, as numbers, come on standard input.
#define POLICY_DEFINE_TABLE
#include <stdio.h>

#include "policy.h"

int main(void) {
  static policy_Controller controller;
  static policy_Monitor monitor;
  int alarms = 0;
  for (int output = getchar(); output != EOF; output = getchar()) {
    alarms += policy_observe(&monitor, policy_state(&controller), (policy_Output)output);
    policy_step(&controller, (policy_Output)output);
  }
  printf("%d\n", alarms);
}
