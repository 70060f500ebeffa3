find_package(doctest REQUIRED)
include(${doctest_DIR}/doctest.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(xieta_tests ${sources})
target_include_directories(xieta_tests PRIVATE ..)
target_compile_definitions(xieta_tests PRIVATE XIETA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The time goes into the library, so optimising the tests would only slow the build.
target_compile_options(xieta_tests PRIVATE -O0)
target_link_libraries(xieta_tests PRIVATE xieta_generator xieta::runtime xieta_warnings doctest::doctest)

doctest_discover_tests(xieta_tests)
