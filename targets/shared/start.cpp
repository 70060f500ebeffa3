#include "shared/start.hpp"

#include "board.h"

// From sections.ld. Volatile, so that the loops do not become calls to a C library.
extern "C" volatile uint32_t data_image[], data_begin[], data_end[], bss_begin[], bss_end[];

void start() {
  const volatile uint32_t* image = data_image;
  for (volatile uint32_t* word = data_begin; word != data_end; ++word) *word = *image++;
  for (volatile uint32_t* word = bss_begin; word != bss_end; ++word) *word = 0;
  board_open_uart();
  board_exit(board_main());
}

// RISC-V wants its trap handler aligned.
__attribute__((aligned(4))) void fault() { board_exit(99); }
