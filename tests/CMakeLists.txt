add_compile_options(-O0)
set(notes_apk "${PROJECT_BINARY_DIR}/samples/notes.apk")

# Pure code. No Java runs here.
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cc)
add_executable(unit_test ${unit_sources})
screenproof_compile_by_folder(unit_test)
target_include_directories(unit_test PRIVATE . "${PROJECT_SOURCE_DIR}/matchers")
target_link_libraries(unit_test PRIVATE screenproof_internals GTest::gmock GTest::gtest_main
                      PkgConfig::httplib screenproof_dependency::opencv_imgproc)
target_compile_definitions(unit_test PRIVATE NOTES_APK="${notes_apk}")
gtest_discover_tests(unit_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

# Every build compiles the fuzzer, and tests/sanitize links and runs it.
add_library(fuzzed_parsers OBJECT fuzz/parsers.cc)
target_link_libraries(fuzzed_parsers PUBLIC screenproof_internals)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(parsers_fuzzer)
  target_link_libraries(parsers_fuzzer PRIVATE fuzzed_parsers)
  target_link_options(parsers_fuzzer PRIVATE -fsanitize=fuzzer)
endif()

# The adb driver against scripted phones behind a real adb server.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  file(GLOB phone_sources CONFIGURE_DEPENDS phone/*.cc)
  add_executable(phone_test ${phone_sources})
  screenproof_compile_by_folder(phone_test)
  target_include_directories(phone_test PRIVATE .)
  target_link_libraries(phone_test PRIVATE screenproof_internals GTest::gmock)
  target_compile_definitions(phone_test PRIVATE SCREENPROOF_CLI="$<TARGET_FILE:screenproof_cli>"
                             FAKE_PHONE="${CMAKE_CURRENT_SOURCE_DIR}/phone/fake/phone.py")
  add_dependencies(phone_test screenproof_cli)
  gtest_discover_tests(phone_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       TEST_PREFIX phone. PROPERTIES TIMEOUT 300)
endif()

# The Java of hosted Android, where it needs no running framework.
add_test(NAME hosted.java
         COMMAND "${SCREENPROOF_MAVEN}" --batch-mode --quiet --file "${PROJECT_SOURCE_DIR}/src/hosted/pom.xml"
                 "-Doutput=${PROJECT_BINARY_DIR}/hosted" -Dmaven.compiler.failOnWarning=true -Punit test)

# The product as a user meets it, on hosted Android.
set(probes_native "${CMAKE_CURRENT_BINARY_DIR}/probes-native")
add_library(probes MODULE probes/native.cc)
target_include_directories(probes SYSTEM PRIVATE "${SCREENPROOF_JNI}" "${SCREENPROOF_JNI}/linux")
target_compile_options(probes PRIVATE -fno-sanitize=all -fno-exceptions)
target_link_options(probes PRIVATE -fno-sanitize=all)
set_target_properties(probes PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${probes_native}/lib/x86_64>")
file(WRITE "${probes_native}/lib/arm64-v8a/libengine.so" "Only its name is read.")
add_apk(probes "${CMAKE_CURRENT_SOURCE_DIR}/probes" "" "${probes_native}" probes)
add_apk(forms "${CMAKE_CURRENT_SOURCE_DIR}/forms" "")
file(GLOB hosted_sources CONFIGURE_DEPENDS hosted/*.cc)
add_executable(hosted_test ${hosted_sources})
screenproof_compile_by_folder(hosted_test)
target_link_libraries(hosted_test PRIVATE screenproof::gtest_main PkgConfig::httplib)
target_compile_features(hosted_test PRIVATE cxx_std_20)
target_compile_definitions(hosted_test PRIVATE PROBES_APK="${CMAKE_CURRENT_BINARY_DIR}/probes.apk"
                           FORMS_APK="${CMAKE_CURRENT_BINARY_DIR}/forms.apk" ERRANDS_APK="${PROJECT_BINARY_DIR}/samples/errands.apk"
                           ERRANDS_FAULTY_APK="${PROJECT_BINARY_DIR}/samples/errands-faulty.apk")
screenproof_discover_tests(hosted_test APP "${notes_apk}" TIMEOUT 300)

# The same in Chromium.
file(GLOB web_sources CONFIGURE_DEPENDS web/*.cc)
add_executable(browser_test ${web_sources})
screenproof_compile_by_folder(browser_test)
target_include_directories(browser_test PRIVATE . "${PROJECT_SOURCE_DIR}/samples")
target_link_libraries(browser_test PRIVATE screenproof::gtest_main PkgConfig::httplib)
target_compile_definitions(browser_test PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                           NOTES_APK="${notes_apk}" RUNNER_CASES="$<TARGET_FILE:runner_cases>")
screenproof_discover_tests(browser_test LABELS web TIMEOUT 300)

# Whole programs, judged from outside by the scripts.
add_executable(runner_cases scripts/runner_cases.cc)
target_link_libraries(runner_cases PRIVATE screenproof::gtest_main)

add_executable(released_test released/released_test.cc)
target_link_libraries(released_test PRIVATE screenproof::gtest_main)
set_target_properties(released_test PROPERTIES CXX_STANDARD 17)

foreach(script action adb_client appium as_a_subproject bad_input baseline check_command consumer device_state
               doc_examples explore flows grid journeys layers leftovers newcomer plain_adb released reports saved_forms warm)
  add_test(NAME script.${script}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scripts/${script}" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
  set_tests_properties(script.${script} PROPERTIES TIMEOUT 900)
endforeach()
