cmake_minimum_required(VERSION 3.22)
project(xieta VERSION 0.2.0 LANGUAGES NONE
  DESCRIPTION "Learns a plant from a log, and writes its best controller as a constexpr table")

add_subdirectory(runtime)
include(cmake/xieta_generate.cmake)

# Inside another project the generator is a host tool, which xieta_generate() builds on first use.
# So the runtime alone needs none of its dependencies.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

option(XIETA_BUILD_TESTS "Build the tests" OFF)
option(XIETA_WERROR "Treat warnings as errors" OFF)
option(XIETA_SANITIZE "Stop at memory errors and undefined behaviour" OFF)
option(XIETA_FUZZ "Build the readers' fuzzers, which needs clang" OFF)

enable_language(CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_EXTENSIONS OFF)

add_library(xieta_warnings INTERFACE)
target_compile_options(xieta_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>  # g++ 12 misfires inside std::string (bug 105329)
  $<$<BOOL:${XIETA_WERROR}>:-Werror>)

if(XIETA_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow)
  add_compile_options(${sanitizers} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -g1)
  add_link_options(${sanitizers})
endif()

# Most of a file's time goes into library headers, so each folder is compiled as one unit. Names in
# anonymous namespaces must therefore differ within a folder.
function(xieta_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

add_subdirectory(generator)
include(cmake/package.cmake)

if(XIETA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(XIETA_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
