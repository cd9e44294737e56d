add_executable(groceries_test groceries_test.cc)
target_link_libraries(groceries_test PRIVATE screenproof::gtest_main PkgConfig::httplib)
target_compile_definitions(groceries_test PRIVATE SITE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
screenproof_discover_tests(groceries_test LABELS web)
