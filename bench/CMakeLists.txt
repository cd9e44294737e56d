# Not registered with ctest: bench/apps and bench/web run them, once for each third-party app.
foreach(program any_app_test web_test)
  add_executable(${program} ${program}.cc)
  target_link_libraries(${program} PRIVATE screenproof::gtest_main)
  target_compile_options(${program} PRIVATE -O0)
endforeach()

add_executable(display_speed display_speed.cc)
target_link_libraries(display_speed PRIVATE screenproof_internals)

add_executable(android_output android_output.cc)
target_link_libraries(android_output PRIVATE screenproof_internals GTest::gmock)
target_compile_options(android_output PRIVATE -O0)
