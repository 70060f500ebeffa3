// What a controller's step does, in C and in C++. A controller is one integer, its code, and there
// are two ways to lay its table out.
#ifndef XIETA_STEP_H
#define XIETA_STEP_H

#include "xieta/flash.h"

// Split: the code is the state. `next` has a row for each state, and `inputs` an entry. Spelled as
// a row's address, the look-up takes gcc one register fewer on a Cortex-M0.
#define XIETA_SPLIT_INPUT(inputs, code) XIETA_READ((inputs)[code])
#define XIETA_SPLIT_NEXT(next, row_length, code, answer) \
  XIETA_READ(((next) + (code) * (row_length))[answer])

// Fused: the code is state * row_length + input - offset, where row_length is a power of two. It
// points into the state's row, whose entries are placed so that `code ^ answer` finds the
// successor. A step thus takes one look-up and no multiplication.
#define XIETA_FUSED_STATE(row_length, code) ((code) / (row_length))
#define XIETA_FUSED_INPUT(row_length, offset, code) (((code) + (offset)) % (row_length))
#define XIETA_FUSED_NEXT(next, code, answer) XIETA_READ((next)[(code) ^ (answer)])

/// The edge to take for an output. A value that is no output takes none, and stays as it is. But
/// where staying could break a prohibition, it takes the first, for every edge keeps them.
#define XIETA_ANSWER(output, output_count, must_move) \
  ((must_move) && (output) >= (output_count) ? 0u : (output))

/// Stands for an entry of a table where the controller is to stay. All its bits are set.
#define XIETA_NO_ENTRY (~sizeof(char) | 1u)

/// The entry of `overrides` to go to, when the plant was sent an input other than the state's own.
static inline size_t xieta_override(size_t state, size_t sent, size_t input_count, size_t output,
                                    size_t output_count, int has_prohibitions) {
  const size_t answer = XIETA_ANSWER(output, output_count, has_prohibitions);
  if (sent >= input_count || answer >= output_count) return XIETA_NO_ENTRY;
  return (state * input_count + sent) * output_count + answer;
}

#endif
