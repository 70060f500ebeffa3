# What `cmake --install` and `cpack` deliver: the program, the runtime and xieta_generate().
include(CMakePackageConfigHelpers)

# Not include/: a cross compiler must never be pointed at /usr/include.
set(package_dir share/xieta)

install(TARGETS xieta EXPORT xieta RUNTIME DESTINATION bin)
install(TARGETS xieta_runtime EXPORT xieta INCLUDES DESTINATION ${package_dir}/include)
install(DIRECTORY runtime/include DESTINATION ${package_dir})
install(EXPORT xieta NAMESPACE xieta:: FILE xieta-targets.cmake DESTINATION ${package_dir}/cmake)

# The package serves builds for any processor, whatever the size of their pointers.
write_basic_package_version_file(xieta-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/xieta-config.cmake cmake/xieta_generate.cmake
  ${PROJECT_BINARY_DIR}/xieta-config-version.cmake DESTINATION ${package_dir}/cmake)
install(FILES LICENSE DESTINATION share/doc/xieta RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The xieta authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
