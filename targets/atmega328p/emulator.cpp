// Runs on the host: an ATmega328P whose UART is standard input and output. Firmware exits by
// sleeping with interrupts off, with its status in GPIOR0. The `simavr` program offers neither.
#include <poll.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>

namespace {

constexpr int gpior0 = 0x3e;
constexpr int fault_status = 99;

class Uart {
 public:
  explicit Uart(avr_t* avr) : avr_(avr) {
    uint32_t flags = 0;  // no echo, and no naps while the firmware polls
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    avr_irq_register_notify(line(UART_IRQ_OUTPUT), print, nullptr);
    avr_irq_register_notify(line(UART_IRQ_OUT_XON), note_room, this);
  }

  /// Passes on a byte of standard input, if there is one and the UART has room.
  void feed() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    uint8_t byte = 0;
    if (!has_room_ || poll(&input, 1, 0) != 1 || read(STDIN_FILENO, &byte, 1) != 1) return;
    has_room_ = false;
    avr_raise_irq(line(UART_IRQ_INPUT), byte);
  }

 private:
  static void print(avr_irq_t*, uint32_t byte, void*) {
    std::putchar(static_cast<int>(byte));
    std::fflush(stdout);
  }
  static void note_room(avr_irq_t*, uint32_t, void* uart) {
    static_cast<Uart*>(uart)->has_room_ = true;
  }
  avr_irq_t* line(int number) const {
    return avr_io_getirq(avr_, AVR_IOCTL_UART_GETIRQ('0'), number);
  }

  avr_t* avr_;
  bool has_room_ = false;
};

void log_errors(avr_t*, int level, const char* format, va_list arguments) {
  if (level == LOG_ERROR) std::vfprintf(stderr, format, arguments);
}

}  // namespace

int main(int argc, char** argv) {
  avr_global_logger_set(log_errors);
  elf_firmware_t firmware{};
  if (argc < 2 || argc > 3 || elf_read_firmware(argv[1], &firmware) != 0) {
    std::fputs("usage: emulator FIRMWARE.elf [FILE for each instruction's address]\n", stderr);
    return 2;
  }
  std::ofstream trace;
  if (argc == 3) trace.open(argv[2]);

  avr_t* avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  firmware.frequency = 16'000'000;
  avr_load_firmware(avr, &firmware);
  Uart uart(avr);
  for (unsigned steps = 0; avr->state != cpu_Done; ++steps) {
    if (trace.is_open()) trace << std::hex << avr->pc << '\n';
    if (avr_run(avr) == cpu_Crashed) return fault_status;
    if (steps % 256 == 0) uart.feed();  // a system call for every instruction would be slow
  }
  return avr->data[gpior0];
}
