find_package(doctest REQUIRED)
include(${doctest_DIR}/doctest.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(xieta_tests ${sources})
target_include_directories(xieta_tests PRIVATE ..)
target_compile_definitions(xieta_tests PRIVATE XIETA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The time goes into the library, so optimising the tests would only slow the build.
target_compile_options(xieta_tests PRIVATE -O0)
xieta_compile_by_folder(xieta_tests)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(xieta_tests PRIVATE xieta_generator xieta::runtime xieta_warnings doctest::doctest)

doctest_discover_tests(xieta_tests)

# Each board is a cross build, which reuses the generator built here.
file(GLOB toolchains CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/toolchains/*.cmake)
foreach(toolchain IN LISTS toolchains)
  get_filename_component(board ${toolchain} NAME_WE)
  add_test(NAME firmware/${board}
    COMMAND ${CMAKE_CTEST_COMMAND}
      --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/firmware ${PROJECT_BINARY_DIR}/firmware/${board}
      --build-generator ${CMAKE_GENERATOR} --build-noclean
      --build-options -DCMAKE_TOOLCHAIN_FILE=${toolchain} -DXIETA_EXECUTABLE=$<TARGET_FILE:xieta>
      --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure --no-tests=error)
endforeach()

foreach(check arduino debian_package git_url includes interrupted manual regenerate runtime_only)
  add_test(NAME integration/${check}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/integration/${check}.sh ${PROJECT_BINARY_DIR})
endforeach()

find_package(Python3 REQUIRED)
add_test(NAME statistics/gate
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/benchmarks/learning/gate.py
    --xieta $<TARGET_FILE:xieta>)
