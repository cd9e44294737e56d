cmake_minimum_required(VERSION 3.21)
project(screenproof VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "List and display assertions for Android apps, as a GoogleTest plugin")

option(SCREENPROOF_HOSTED "Build hosted Android, which needs a JDK and Maven" ON)
option(SCREENPROOF_DEVELOP "Build the tests, samples and benchmarks, with warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(SCREENPROOF_DEVELOP)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # Named on every command line, since clang-tidy's default is older than GCC's.
  set(CMAKE_CXX_STANDARD 20)
  # GCC 12 raises the last two falsely, inside std::string.
  add_compile_options(-Wall -Wextra -Wpedantic -Werror
                      "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Unity.cmake)
include(cmake/screenproofAdapter.cmake)
include(cmake/screenproofDiscoverTests.cmake)

add_subdirectory(src)
screenproof_add_adapter("${PROJECT_SOURCE_DIR}/fixtures/gtest_main.cc"
                        "${PROJECT_SOURCE_DIR}/fixtures" "${PROJECT_SOURCE_DIR}/matchers")
if(SCREENPROOF_HOSTED)
  include(cmake/Hosted.cmake)
endif()
include(cmake/Install.cmake)

if(SCREENPROOF_DEVELOP)
  enable_testing()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_subdirectory(samples)
  add_subdirectory(samples/web web-sample)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
