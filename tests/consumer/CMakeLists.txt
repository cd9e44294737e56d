# A user's project. tests/scripts/consumer builds it against an install, and as_a_subproject from
# SOURCES. It is built in SOURCES/build for the sake of that script's compiler cache.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
enable_testing()

if(SOURCES)
  add_subdirectory("${GOOGLETEST}" "${FETCHCONTENT_BASE_DIR}/googletest" EXCLUDE_FROM_ALL)
endif()
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Wpedantic -Werror
                    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(screenproof GIT_REPOSITORY "${GIT_URL}" GIT_TAG HEAD
                       SOURCE_DIR "${SOURCES}" BINARY_DIR "${SOURCES}/build"
                       PATCH_COMMAND "${CMAKE_COMMAND}" -E make_directory build)
  FetchContent_MakeAvailable(screenproof)
elseif(SOURCES)
  add_subdirectory("${SOURCES}" "${SOURCES}/build")
else()
  find_package(screenproof REQUIRED)
endif()

add_executable(notes_test notes_test.cc)
target_link_libraries(notes_test PRIVATE screenproof::gtest_main)
screenproof_discover_tests(notes_test APP ${APK} LABELS app)

add_executable(runner_cases ../scripts/runner_cases.cc)
target_link_libraries(runner_cases PRIVATE screenproof::gtest_main)
screenproof_discover_tests(runner_cases GATE "^Gate\\." "Many.Run/7$" ${ALSO_IN_GATE})
