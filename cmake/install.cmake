# The package that other projects use through find_package(wieven).
include(CMakePackageConfigHelpers)
install(TARGETS wieven EXPORT wieven ARCHIVE DESTINATION lib)
install(DIRECTORY core sim DESTINATION include/wieven FILES_MATCHING PATTERN "*.hpp")
install(EXPORT wieven NAMESPACE wieven:: FILE wieven-targets.cmake DESTINATION lib/cmake/wieven)
write_basic_package_version_file(wieven-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/wieven-config.cmake ${PROJECT_BINARY_DIR}/wieven-config-version.cmake
        DESTINATION lib/cmake/wieven)
