// Answers each of 256 bytes with the next, and exits with status 42.
#include "board.h"

// Globals, so that start-up must have filled .data and cleared .bss.
volatile int status = 42;
volatile int answered;

int board_main() {
  for (; answered < 256; answered = answered + 1) board_put(static_cast<uint8_t>(board_get() + 1));
  return status;
}
