// The controller under test, whatever the form of its header.
#ifndef SUBJECT_H
#define SUBJECT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

int subject_self_test(void);
/// Starts a randomised controller, which is one that takes over four bytes.
void subject_seed(uint32_t seed);
void subject_reset(void);
void subject_step(size_t output);
const char* subject_input_name(void);
/// Null past the last output.
const char* subject_output_name(size_t output);

#ifdef __cplusplus
}
#endif

#endif
