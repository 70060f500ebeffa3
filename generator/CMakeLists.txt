find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_library(XIETA_COLAMD colamd REQUIRED)
find_library(XIETA_CSV csv REQUIRED)
find_library(XIETA_LPSOLVE lpsolve55_pic REQUIRED)
find_library(XIETA_UTF8PROC utf8proc REQUIRED)

# The runtime's text, which standalone headers carry inside them.
set(runtime_dir ${PROJECT_SOURCE_DIR}/runtime/include)
file(GLOB runtime_files CONFIGURE_DEPENDS RELATIVE ${runtime_dir} ${runtime_dir}/xieta/*)
set(runtime_entries "")
foreach(file IN LISTS runtime_files)
  file(READ ${runtime_dir}/${file} text)
  string(APPEND runtime_entries "{\"${file}\", R\"xieta(${text})xieta\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_dir}/${file})
endforeach()
file(CONFIGURE OUTPUT runtime_files.inc CONTENT "@runtime_entries@" @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS */*.cpp)
add_library(xieta_generator STATIC ${sources})
target_compile_features(xieta_generator PUBLIC cxx_std_20)
xieta_compile_by_folder(xieta_generator)
# lp_solve's header defines macros such as REAL and TRUE.
set_source_files_properties(markov/linear_program.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(xieta_generator PRIVATE XIETA_VERSION="${PROJECT_VERSION}")
target_include_directories(xieta_generator PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(xieta_generator
  PUBLIC absl::flat_hash_map absl::flat_hash_set absl::strings fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE xieta::runtime xieta_warnings Boost::program_options Eigen3::Eigen Threads::Threads
          tomlplusplus::tomlplusplus ZLIB::ZLIB
          ${XIETA_CSV} ${XIETA_LPSOLVE} ${XIETA_COLAMD} ${XIETA_UTF8PROC} ${CMAKE_DL_LIBS})

add_executable(xieta main.cpp)
add_executable(xieta::xieta ALIAS xieta)
target_link_libraries(xieta PRIVATE xieta_generator xieta_warnings)
set_target_properties(xieta PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
