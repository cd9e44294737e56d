include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/screenproof")

install(TARGETS screenproof_core screenproof_cli EXPORT screenproofTargets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT screenproofTargets NAMESPACE screenproof:: DESTINATION "${package_dir}")
install(DIRECTORY include/screenproof fixtures/screenproof matchers/screenproof
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(scripts "${PROJECT_SOURCE_DIR}/cmake")
set(adapter "[=[${PROJECT_SOURCE_DIR}/fixtures/gtest_main.cc]=] [=[${PROJECT_SOURCE_DIR}/fixtures]=] [=[${PROJECT_SOURCE_DIR}/matchers]=]")
configure_file(cmake/screenproofConfig.cmake.in screenproofConfig.cmake @ONLY)
export(EXPORT screenproofTargets NAMESPACE screenproof:: FILE screenproofTargets.cmake)

set(scripts [[${CMAKE_CURRENT_LIST_DIR}]])
set(adapter [["${CMAKE_CURRENT_LIST_DIR}/gtest_main.cc"]])
configure_file(cmake/screenproofConfig.cmake.in installed/screenproofConfig.cmake @ONLY)
write_basic_package_version_file(screenproofConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/installed/screenproofConfig.cmake"
              "${PROJECT_BINARY_DIR}/screenproofConfigVersion.cmake"
              cmake/screenproofAdapter.cmake cmake/screenproofDiscoverTests.cmake
              fixtures/gtest_main.cc
        DESTINATION "${package_dir}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

configure_file(tools/screenproof-model bin/screenproof-model COPYONLY)
install(PROGRAMS tools/screenproof-model DESTINATION "${CMAKE_INSTALL_BINDIR}")
install(DIRECTORY src/words/languages DESTINATION share/screenproof)
if(SCREENPROOF_HOSTED)
  install(DIRECTORY "${SCREENPROOF_HOSTED_DIR}" "${PROJECT_BINARY_DIR}/share/screenproof/native"
          DESTINATION share/screenproof)
endif()

# `cpack` writes an archive, and `cpack -G DEB` a Debian package.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_PACKAGE_VENDOR screenproof)
  set(CPACK_PACKAGE_CONTACT screenproof CACHE STRING "Who maintains the package that cpack writes")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, make, libgtest-dev, libgmock-dev")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "adb, chromium-driver")
  if(SCREENPROOF_HOSTED)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "default-jre-headless (>= 2:1.17) | java17-runtime-headless")
  endif()
  include(CPack)
endif()
