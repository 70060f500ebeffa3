# xieta_generate(<library>
#   [SPEC <spec>] [TRACES <log>... | MODEL <model>]
#   [REWARDS <table>] [DISCOUNT <number>]
#   [NAME <name>] [LANGUAGE c++|c] [STANDALONE] [VECTORS] [EXPLORER]
#   [OPTIONS <argument>...] [DEPENDS <file>...])
#
# Makes <library>. A target that links it can include <name>.hpp, or <name>.h in C, which is
# generated again whenever an input or the tool changes. docs/firmware.md has the details.
cmake_policy(VERSION 3.22)

set(XIETA_EXECUTABLE "" CACHE FILEPATH "An xieta that runs on this machine, in place of the default")
set(XIETA_HOST_CMAKE_ARGS "" CACHE STRING "Arguments for configuring xieta as a host tool")

# Builds the generator from these sources with this machine's own compiler.
function(_xieta_add_host_build binary_dir)
  include(ExternalProject)
  set(host_cmake ${CMAKE_COMMAND} -E env)
  foreach(cross_setting CMAKE_TOOLCHAIN_FILE CC CXX CFLAGS CXXFLAGS LDFLAGS)
    list(APPEND host_cmake --unset=${cross_setting})
  endforeach()
  list(APPEND host_cmake ${CMAKE_COMMAND})
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  string(REPLACE " Multi-Config" "" generator "${CMAKE_GENERATOR}")
  ExternalProject_Add(xieta_host
    SOURCE_DIR ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/..
    BINARY_DIR ${binary_dir}
    CONFIGURE_COMMAND ${host_cmake} -S <SOURCE_DIR> -B <BINARY_DIR> -G ${generator}
      -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} ${XIETA_HOST_CMAKE_ARGS}
    BUILD_COMMAND ${host_cmake} --build <BINARY_DIR> --target xieta --parallel ${cores}
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS ${binary_dir}/bin/xieta
    INSTALL_COMMAND "")
endfunction()

# Sets `tool` to the generator's path, and `tool_target` to what builds it, if anything does.
macro(_xieta_find_or_build_tool)
  set(tool_target "")
  if(XIETA_EXECUTABLE)
    set(tool ${XIETA_EXECUTABLE})
  elseif(TARGET xieta::xieta)
    set(tool $<TARGET_FILE:xieta::xieta>)
  else()
    set(tool ${CMAKE_BINARY_DIR}/xieta_host/bin/xieta)
    set(tool_target xieta_host)
    if(NOT TARGET xieta_host)
      _xieta_add_host_build(${CMAKE_BINARY_DIR}/xieta_host)
    endif()
  endif()
endmacro()

function(xieta_generate library)
  cmake_parse_arguments(PARSE_ARGV 1 arg
    "STANDALONE;VECTORS;EXPLORER" "SPEC;MODEL;REWARDS;DISCOUNT;NAME;LANGUAGE" "TRACES;OPTIONS;DEPENDS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "xieta_generate(${library}): unknown, or without a value: "
                        "${arg_UNPARSED_ARGUMENTS} ${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  if(NOT DEFINED arg_NAME)
    set(arg_NAME ${library})
  endif()

  # The header's file name depends on the language, so a spec cannot choose it.
  if(NOT DEFINED arg_LANGUAGE)
    set(arg_LANGUAGE c++)
  endif()

  # Each keyword is the option of the same name.
  set(arg_TRACE ${arg_TRACES})
  set(options "")
  foreach(keyword SPEC TRACE MODEL REWARDS DISCOUNT NAME LANGUAGE)
    string(TOLOWER --${keyword} option)
    if(DEFINED arg_${keyword})
      list(APPEND options ${option} ${arg_${keyword}})
    endif()
  endforeach()
  foreach(keyword STANDALONE VECTORS)
    string(TOLOWER --${keyword} option)
    if(arg_${keyword})
      list(APPEND options ${option})
    endif()
  endforeach()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${library}.xieta)
  set(stem ${folder}/${arg_NAME})
  file(MAKE_DIRECTORY ${folder})
  add_library(${library} INTERFACE)
  target_include_directories(${library} INTERFACE ${folder})
  if(arg_LANGUAGE STREQUAL "c")
    set(header ${stem}.h)
    string(TOUPPER ${arg_NAME} prefix)
    file(CONFIGURE OUTPUT ${stem}.c
      CONTENT "#define ${prefix}_DEFINE_TABLE\n#include \"${arg_NAME}.h\"\n")
    target_sources(${library} INTERFACE ${stem}.c)
  else()
    set(header ${stem}.hpp)
    target_compile_features(${library} INTERFACE cxx_std_11)
    if(NOT arg_STANDALONE)
      target_link_libraries(${library} INTERFACE xieta::runtime)
    endif()
  endif()

  if(arg_EXPLORER)
    set(command explore)
    set(reports "")
  else()
    set(command generate --table ${stem}.csv --summary ${stem}.json)
    set(reports ${stem}.csv ${stem}.json)
  endif()

  _xieta_find_or_build_tool()
  add_custom_command(OUTPUT ${header}
    BYPRODUCTS ${reports}
    COMMAND ${tool} ${command} ${arg_OPTIONS} ${options} --output ${header} --depfile ${stem}.d
    DEPFILE ${stem}.d
    DEPENDS ${tool} ${tool_target} ${arg_SPEC} ${arg_TRACES} ${arg_MODEL} ${arg_REWARDS} ${arg_DEPENDS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(${library} PRIVATE ${header})
endfunction()
