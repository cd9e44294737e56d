include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/screenproof")

install(TARGETS screenproof_core screenproof_cli EXPORT screenproofTargets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT screenproofTargets NAMESPACE screenproof:: DESTINATION "${package_dir}")
install(DIRECTORY include/screenproof fixtures/screenproof matchers/screenproof
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

configure_package_config_file(cmake/screenproofConfig.cmake.in screenproofConfig.cmake
                              INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(screenproofConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/screenproofConfig.cmake"
              "${PROJECT_BINARY_DIR}/screenproofConfigVersion.cmake"
              cmake/screenproofAdapter.cmake cmake/screenproofDiscoverTests.cmake
              fixtures/gtest_main.cc
        DESTINATION "${package_dir}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

if(SCREENPROOF_HOSTED)
  install(DIRECTORY "${SCREENPROOF_HOSTED_DIR}" DESTINATION share/screenproof)
endif()
