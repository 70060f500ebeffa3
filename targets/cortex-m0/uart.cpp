// The nRF51 of the BBC micro:bit.
#include "board.h"
#include "shared/device_register.hpp"

namespace {

enum Offset : uintptr_t {
  start_receiving = 0x000,
  start_sending = 0x008,
  received = 0x108,
  sent = 0x11c,
  enable = 0x500,
  received_byte = 0x518,
  byte_to_send = 0x51c,
};

volatile uint32_t& uart(Offset offset) { return device_register(0x40002000 + offset); }

void await(Offset event) {
  while (uart(event) == 0) {
  }
  uart(event) = 0;
}

}  // namespace

void board_open_uart() {
  uart(enable) = 4;
  uart(start_receiving) = 1;
  uart(start_sending) = 1;
}

void board_put(uint8_t byte) {
  uart(byte_to_send) = byte;
  await(sent);
}

uint8_t board_get() {
  await(received);
  return static_cast<uint8_t>(uart(received_byte));
}
