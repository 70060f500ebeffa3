// The ATmega328P of the Arduino Uno, started by avr-libc.
#include "board.h"

#include "shared/device_register.hpp"

namespace {

enum Address : uintptr_t {
  exit_status = 0x3e,    // GPIOR0, which emulator.cpp reads
  sleep_control = 0x53,  // SMCR
  uart_status = 0xc0,    // UCSR0A
  uart_control = 0xc1,   // UCSR0B
  uart_data = 0xc6,      // UDR0
};
constexpr uint8_t byte_received = 0x80;
constexpr uint8_t room_to_send = 0x20;
constexpr uint8_t send_and_receive = 0x18;

volatile uint8_t& io(Address address) { return device_register<uint8_t>(address); }

void await(uint8_t condition) {
  while ((io(uart_status) & condition) == 0) {
  }
}

}  // namespace

void board_open_uart() { io(uart_control) = send_and_receive; }

void board_put(uint8_t byte) {
  await(room_to_send);
  io(uart_data) = byte;
}

uint8_t board_get() {
  await(byte_received);
  return io(uart_data);
}

void board_exit(int status) {
  io(exit_status) = static_cast<uint8_t>(status);
  io(sleep_control) = 1;
  for (;;) __asm__ volatile("cli\n\tsleep");
}

extern "C" int main() {
  board_open_uart();
  board_exit(board_main());
}
