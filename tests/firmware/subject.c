#include "subject.h"

#include "policy.h"

typedef char holds_only_its_state[sizeof(policy_Controller) == STATE_BYTES ? 1 : -1];

static policy_Controller controller;

void subject_seed(uint32_t seed) {
#if STATE_BYTES > 4
  policy_seed(&controller, seed);
  policy_reset(&controller);
#else
  (void)seed;
#endif
}

int subject_self_test(void) { return policy_self_test(); }
void subject_reset(void) { policy_reset(&controller); }
void subject_step(size_t output) { policy_step(&controller, (policy_Output)output); }
const char* subject_input_name(void) { return policy_input_names[policy_input(&controller)]; }

const char* subject_output_name(size_t output) {
  return output < POLICY_OUTPUT_COUNT ? policy_output_names[output] : NULL;
}
