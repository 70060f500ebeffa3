// The vector table and the exit that every Cortex-M board shares.
#include "board.h"
#include "shared/start.hpp"

extern "C" uint32_t stack_top[];

namespace {

struct Vectors {
  uint32_t* stack;
  void (*reset)();
  void (*non_maskable)();
  void (*hard_fault)();
};

__attribute__((section(".boot"), used)) const Vectors vectors{stack_top, start, fault, fault};

}  // namespace

// Semihosting's SYS_EXIT_EXTENDED.
void board_exit(int status) {
  const uint32_t application_exit = 0x20026;
  const uint32_t request[] = {application_exit, static_cast<uint32_t>(status)};
  __asm__ volatile("mov r1, %0\n\tmovs r0, #0x20\n\tbkpt 0xab"
                   :
                   : "r"(request)
                   : "r0", "r1", "cc", "memory");
  __builtin_unreachable();
}
