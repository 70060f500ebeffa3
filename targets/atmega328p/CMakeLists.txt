target_sources(xieta_board PRIVATE board.cpp)

set(emulator ${CMAKE_CURRENT_BINARY_DIR}/emulator)
add_custom_command(OUTPUT ${emulator}
  COMMAND c++ -std=c++17 -O2 -Wall -Wextra ${CMAKE_CURRENT_SOURCE_DIR}/emulator.cpp -lsimavr
    -o ${emulator}
  DEPENDS emulator.cpp
  VERBATIM)
add_custom_target(avr_emulator DEPENDS ${emulator})
add_dependencies(xieta_board avr_emulator)
set_target_properties(xieta_board PROPERTIES EMULATOR ${emulator} CLANG_TARGET avr)
