use_shared_start()
target_sources(xieta_board PRIVATE uart.cpp ${shared}/cortex_m.cpp)
set_target_properties(xieta_board PROPERTIES
  EMULATOR "qemu-system-arm;-M;microbit;${qemu_options};${semihosting};-kernel"
  CLANG_TARGET thumbv6m-none-eabi)
