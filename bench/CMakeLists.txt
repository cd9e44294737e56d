# Not registered with ctest: bench/apps runs it, once for each third-party app.
add_executable(any_app_test any_app_test.cc)
target_link_libraries(any_app_test PRIVATE screenproof::gtest_main)
target_compile_options(any_app_test PRIVATE -O0)

add_executable(display_speed display_speed.cc)
target_link_libraries(display_speed PRIVATE screenproof_internals)

add_executable(android_output android_output.cc)
target_link_libraries(android_output PRIVATE screenproof_internals GTest::gmock)
target_compile_options(android_output PRIVATE -O0)
