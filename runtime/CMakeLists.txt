add_library(xieta_runtime INTERFACE)
add_library(xieta::runtime ALIAS xieta_runtime)
set_target_properties(xieta_runtime PROPERTIES EXPORT_NAME runtime)
target_include_directories(xieta_runtime INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(xieta_runtime INTERFACE cxx_std_11)
