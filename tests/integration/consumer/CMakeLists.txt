# A user's firmware. xieta comes from a git URL if one is given, and from a package otherwise.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(XIETA_URL)
  include(FetchContent)
  FetchContent_Declare(xieta GIT_REPOSITORY ${XIETA_URL} GIT_TAG main)
  FetchContent_MakeAvailable(xieta)
else()
  find_package(xieta 0.1 REQUIRED)
endif()

xieta_generate(policy TRACES log.csv REWARDS rewards.csv DISCOUNT 0.95)

add_subdirectory(targets)
add_executable(firmware main.cpp)
target_link_libraries(firmware PRIVATE policy xieta::board)

file(GENERATE OUTPUT emulator.txt CONTENT "$<JOIN:$<TARGET_PROPERTY:xieta::board,EMULATOR>,\n>\n")
