#include "subject.h"

#include "policy.hpp"

static_assert(sizeof(policy::Controller) == STATE_BYTES, "a controller holds only its state");
#if STATE_BYTES <= 4
static_assert(policy::Controller().after(static_cast<policy::Output>(0)).state() <
                  policy::state_count,
              "the table can be read at compile time, even where it lies in flash");

#endif

static policy::Controller controller;

#if STATE_BYTES > 4
void subject_seed(uint32_t seed) { controller = policy::Controller(seed); }
#else
void subject_seed(uint32_t) {}
#endif

int subject_self_test() { return policy::self_test(); }
void subject_reset() { controller.reset(); }
void subject_step(size_t output) { controller.step(static_cast<policy::Output>(output)); }

const char* subject_input_name() {
  return policy::input_names[static_cast<size_t>(controller.input())];
}

const char* subject_output_name(size_t output) {
  return output < policy::output_count ? policy::output_names[output] : nullptr;
}
