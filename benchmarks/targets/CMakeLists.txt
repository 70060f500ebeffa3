# The cross build behind measure.py. Each folder in SUBJECTS holds one encoding, as policy.hpp.
cmake_minimum_required(VERSION 3.22)
project(xieta_target_benchmark LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 11)

add_subdirectory(../../runtime runtime)
add_subdirectory(../../targets targets)

foreach(folder IN LISTS SUBJECTS)
  get_filename_component(subject ${folder} NAME)
  add_library(${subject}_step OBJECT step.cpp)
  target_compile_options(${subject}_step PRIVATE -fstack-usage)
  target_include_directories(${subject}_step PUBLIC ${folder})
  target_link_libraries(${subject}_step PUBLIC xieta::runtime)

  # The step with all that it needs and nothing else, to be weighed.
  add_executable(${subject}_alone)
  target_link_libraries(${subject}_alone PRIVATE ${subject}_step)
  target_link_options(${subject}_alone PRIVATE -nostartfiles -Wl,--entry=step)

  add_executable(${subject} every_transition.cpp)
  target_link_libraries(${subject} PRIVATE ${subject}_step xieta::board)
endforeach()

file(GENERATE OUTPUT emulator.txt CONTENT "$<JOIN:$<TARGET_PROPERTY:xieta::board,EMULATOR>,\n>\n")
