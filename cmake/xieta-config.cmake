include(${CMAKE_CURRENT_LIST_DIR}/xieta-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/xieta_generate.cmake)
