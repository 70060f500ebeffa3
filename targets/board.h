// What firmware needs from a board, in C and in C++.
#ifndef XIETA_BOARD_H
#define XIETA_BOARD_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The firmware's own entry. Its result becomes the emulator's exit status.
int board_main(void);

/// Called once, before board_main().
void board_open_uart(void);

/// Sends a byte over the UART, waiting for room.
void board_put(uint8_t byte);

/// Waits for a byte from the UART.
uint8_t board_get(void);

/// Stops the emulator with a status from 0 to 255.
__attribute__((noreturn)) void board_exit(int status);

#ifdef __cplusplus
}
#endif

#endif
