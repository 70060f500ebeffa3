// QEMU's RISC-V `virt` machine: a 16550 UART, and a device that stops the emulator.
#include "board.h"

#include "shared/device_register.hpp"

// The raw word is `csrw mtvec, t0`, which plain RV32IMC cannot spell.
__asm__(R"(
  .pushsection .boot, "ax"
  .global boot
boot:
  la sp, stack_top
  la t0, fault
  .word 0x30529073
  j start
  .popsection
)");

namespace {

enum Offset : uintptr_t { data = 0, line_control = 3, line_status = 5 };
constexpr uint8_t byte_received = 0x01;
constexpr uint8_t room_to_send = 0x20;

volatile uint8_t& uart(Offset offset) { return device_register<uint8_t>(0x10000000 + offset); }

void await(uint8_t condition) {
  while ((uart(line_status) & condition) == 0) {
  }
}

}  // namespace

void board_open_uart() { uart(line_control) = 3; }  // eight bits a byte

void board_put(uint8_t byte) {
  await(room_to_send);
  uart(data) = byte;
}

uint8_t board_get() {
  await(byte_received);
  return uart(data);
}

void board_exit(int status) {
  for (;;) {
    device_register(0x100000) = status == 0 ? 0x5555 : static_cast<uint32_t>(status) << 16 | 0x3333;
  }
}
