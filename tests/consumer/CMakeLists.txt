# A user's project, built against an install by tests/scripts/consumer.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_FLAGS "-Wall -Wextra -Wpedantic -Werror")
enable_testing()

find_package(screenproof REQUIRED)

add_executable(notes_test notes_test.cc)
target_link_libraries(notes_test PRIVATE screenproof::gtest_main)
screenproof_discover_tests(notes_test APP ${APK} LABELS app)

add_executable(runner_cases ../scripts/runner_cases.cc)
target_link_libraries(runner_cases PRIVATE screenproof::gtest_main)
screenproof_discover_tests(runner_cases GATE "^Gate\\." "Many.Run/7$" ${ALSO_IN_GATE})
