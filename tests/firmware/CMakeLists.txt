# A cross build of its own, which tests/CMakeLists.txt runs once for each file in toolchains/.
cmake_minimum_required(VERSION 3.22)
project(xieta_firmware_tests LANGUAGES C CXX)
enable_testing()

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(warnings -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wundef -Werror)
add_compile_options(${warnings})

get_filename_component(root ../.. ABSOLUTE)
add_subdirectory(${root} xieta)
add_subdirectory(${root}/targets targets)
get_target_property(emulator xieta::board EMULATOR)
get_target_property(clang_target xieta::board CLANG_TARGET)
separate_arguments(cpu_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")

add_executable(echo echo.cpp)
target_link_libraries(echo PRIVATE xieta::board)
add_test(NAME uart_and_exit_status
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_echo.sh ${emulator} $<TARGET_FILE:echo>)

add_library(replay OBJECT replay.cpp)
target_link_libraries(replay PRIVATE xieta::board)

# Tests every form of one controller, which must take `state_bytes` of RAM. The other arguments go
# to xieta_generate.
function(test_controller name plant state_bytes)
  foreach(form cpp standalone c)
    set(firmware ${name}_${form})
    set(form_cpp "")
    set(form_standalone STANDALONE)
    set(form_c LANGUAGE c)
    xieta_generate(${firmware}_policy NAME policy VECTORS ${form_${form}} DISCOUNT 0.95 ${ARGN})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${firmware}_policy.xieta)
    if(form STREQUAL "c")
      set(source subject.c)
      set(clang clang -std=c99)
    else()
      set(source subject.cpp)
      set(clang clang++ -std=c++11 -I${root}/runtime/include)
    endif()

    add_executable(${firmware} ${source})
    target_compile_definitions(${firmware} PRIVATE STATE_BYTES=${state_bytes})
    target_link_libraries(${firmware} PRIVATE ${firmware}_policy replay xieta::board)
    add_test(NAME ${firmware}_matches_host
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_replay.sh ${XIETA_EXECUTABLE} ${plant}
        ${folder}/policy.csv ${emulator} $<TARGET_FILE:${firmware}>
      WORKING_DIRECTORY ${folder})
    add_test(NAME ${firmware}_has_no_heap_floats_or_exceptions
      COMMAND ${CMAKE_NM} $<TARGET_FILE:${firmware}>)
    set_tests_properties(${firmware}_has_no_heap_floats_or_exceptions PROPERTIES
      PASS_REGULAR_EXPRESSION board_main
      FAIL_REGULAR_EXPRESSION "malloc;_Zn[wa];__aeabi_[fd];__[a-z]+[sd]f;__cxa;_Unwind;_GLOBAL__sub")
    add_test(NAME ${firmware}_compiles_with_clang
      COMMAND ${clang} --target=${clang_target} ${cpu_flags} ${warnings}
        -Wno-avr-rtlib-linking-quirks -DSTATE_BYTES=${state_bytes} -I${folder}
        -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${folder}/clang.o)
  endforeach()
endfunction()

function(test_random_controller states outputs inputs state_bytes)
  set(name random_${states}x${outputs}x${inputs})
  set(plant ${CMAKE_CURRENT_BINARY_DIR}/${name}.csv)
  execute_process(COMMAND awk -v states=${states} -v outputs=${outputs} -v inputs=${inputs}
    -f ${CMAKE_CURRENT_SOURCE_DIR}/random_plant.awk OUTPUT_FILE ${plant} COMMAND_ERROR_IS_FATAL ANY)
  test_controller(${name} ${plant} ${state_bytes} MODEL ${plant})
endfunction()

set(example ${root}/examples/tit_for_two_tats)
test_controller(learned ${example}/plant.csv 1
  TRACES ${example}/log.csv REWARDS ${example}/rewards.csv)

# Each width of state in each layout.
test_random_controller(64 4 4 1)
test_random_controller(200 3 5 1)
test_random_controller(300 2 2 2)
test_random_controller(300 3 2 2)

# Under a budget: a state, and four bytes of dice on their alignment.
set(randomised_bytes 8)
if(XIETA_BOARD STREQUAL "atmega328p")
  set(randomised_bytes 5)
endif()
test_controller(randomised ${example}/plant.csv ${randomised_bytes} SPEC budget.toml)

add_subdirectory(loop)
