// The CMSDK UART of Arm's MPS2 board with the AN386 image.
#include "board.h"
#include "shared/device_register.hpp"

namespace {

enum Offset : uintptr_t { data = 0x00, status = 0x04, control = 0x08, baud_divider = 0x10 };
constexpr uint32_t sender = 1;    // enabled in `control`; full in `status`
constexpr uint32_t receiver = 2;  // likewise

volatile uint32_t& uart(Offset offset) { return device_register(0x40004000 + offset); }

}  // namespace

void board_open_uart() {
  uart(baud_divider) = 16;
  uart(control) = sender | receiver;
}

void board_put(uint8_t byte) {
  while ((uart(status) & sender) != 0) {
  }
  uart(data) = byte;
}

uint8_t board_get() {
  while ((uart(status) & receiver) == 0) {
  }
  return static_cast<uint8_t>(uart(data));
}
