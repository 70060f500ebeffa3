# xieta::board, the start-up code and UART of the board that the toolchain file names.
#
# The board's folder adds its sources, and sets two properties: EMULATOR, a command that takes an ELF
# file and puts the UART on standard input and output, and CLANG_TARGET, the processor's triple.
add_library(xieta_board OBJECT)
add_library(xieta::board ALIAS xieta_board)
target_include_directories(xieta_board PUBLIC .)
target_compile_features(xieta_board PRIVATE cxx_std_11)

set(shared ${CMAKE_CURRENT_SOURCE_DIR}/shared)
set(qemu_options -display none -monitor none -serial stdio)
set(semihosting -semihosting-config enable=on,target=native)

# For a board without a vendor's start-up code. Its memory.ld names FLASH and RAM.
function(use_shared_start)
  target_sources(xieta_board PRIVATE ${shared}/start.cpp)
  set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/memory.ld ${shared}/sections.ld)
  set_property(TARGET xieta_board PROPERTY INTERFACE_LINK_DEPENDS ${scripts})
  list(TRANSFORM scripts PREPEND -T)
  target_link_options(xieta_board INTERFACE -nostartfiles ${scripts})
endfunction()

add_subdirectory(${XIETA_BOARD})
