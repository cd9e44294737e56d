# The dexer, and a throwaway key to sign with.
set(tools "${CMAKE_CURRENT_BINARY_DIR}/tools")
add_custom_command(
  OUTPUT "${tools}/debug.p12"
  COMMAND "${SCREENPROOF_MAVEN}" --batch-mode --quiet
          org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy -Dmdep.stripVersion=true
          -Dartifact=com.jakewharton.android.repackaged:dalvik-dx:16.0.1 "-DoutputDirectory=${tools}"
  COMMAND keytool -genkeypair -keystore "${tools}/debug.p12" -storepass android -alias debug
          -keyalg RSA -validity 10000 -dname CN=Debug
  VERBATIM)
add_custom_target(apk_tools DEPENDS "${tools}/debug.p12")
# Two Mavens must not fill one repository at once.
add_dependencies(apk_tools screenproof_hosted)

# Builds <name>.apk in the current build folder, with the faults that it has by default. A fourth
# argument is a folder that has native libraries under lib/, and the rest is what makes those.
function(add_apk name app_folder faults)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${app_folder}/*")
  set(apk "${CMAKE_CURRENT_BINARY_DIR}/${name}.apk")
  list(POP_FRONT ARGN native)
  add_custom_command(
    OUTPUT "${apk}"
    COMMAND "${PROJECT_SOURCE_DIR}/samples/build-apk" "${app_folder}" "${SCREENPROOF_HOSTED_DIR}"
            "${PROJECT_BINARY_DIR}/samples/tools" "${apk}" "${faults}" ${native}
    DEPENDS ${sources} "${PROJECT_SOURCE_DIR}/samples/build-apk" ${ARGN}
    VERBATIM)
  add_custom_target(${name}_apk ALL DEPENDS "${apk}")
  add_dependencies(${name}_apk apk_tools)
endfunction()

add_apk(notes "${CMAKE_CURRENT_SOURCE_DIR}/notes" "")
add_apk(notes-faulty "${CMAKE_CURRENT_SOURCE_DIR}/notes" "stale_delete,fixed_settings")
add_apk(errands "${CMAKE_CURRENT_SOURCE_DIR}/errands" "")
add_apk(errands-next "${CMAKE_CURRENT_SOURCE_DIR}/errands" "next")
add_apk(errands-faulty "${CMAKE_CURRENT_SOURCE_DIR}/errands" "renamed_file")

# This is all that your own project needs, after find_package(screenproof REQUIRED).
add_executable(notes_test notes_test.cc)
target_link_libraries(notes_test PRIVATE screenproof::gtest_main)
screenproof_discover_tests(notes_test APP "${CMAKE_CURRENT_BINARY_DIR}/notes.apk")

add_executable(errands_test errands_test.cc)
target_link_libraries(errands_test PRIVATE screenproof::gtest_main)
target_compile_definitions(errands_test PRIVATE NEXT_APK="${CMAKE_CURRENT_BINARY_DIR}/errands-next.apk")
screenproof_discover_tests(errands_test APP "${CMAKE_CURRENT_BINARY_DIR}/errands.apk")

add_custom_target(samples DEPENDS notes_test notes_apk notes-faulty_apk screenproof_cli)
