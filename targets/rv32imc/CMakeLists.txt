use_shared_start()
target_sources(xieta_board PRIVATE board.cpp)
set_target_properties(xieta_board PROPERTIES
  EMULATOR "qemu-system-riscv32;-M;virt;-bios;none;${qemu_options};-kernel"
  CLANG_TARGET riscv32-unknown-elf)
