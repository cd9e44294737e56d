# Builds hosted Android into share/screenproof/hosted, where the library looks for it. Maven
# downloads its parts once, about 400 MB, at the first build.

find_package(Java 17 REQUIRED COMPONENTS Development)
find_program(SCREENPROOF_MAVEN mvn)
if(NOT SCREENPROOF_MAVEN)
  message(FATAL_ERROR "Hosted Android is built with Maven. Install it (apt install maven), or "
                      "configure with -DSCREENPROOF_HOSTED=OFF to test on devices only.")
endif()

set(SCREENPROOF_HOSTED_DIR "${PROJECT_BINARY_DIR}/share/screenproof/hosted")
set(maven_output "${PROJECT_BINARY_DIR}/hosted")
file(GLOB_RECURSE hosted_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/hosted/src/main/*")

file(GLOB page_scripts "${PROJECT_SOURCE_DIR}/src/device/webdriver/*.js")

add_custom_command(
  OUTPUT "${SCREENPROOF_HOSTED_DIR}/classpath.txt"
  COMMAND "${SCREENPROOF_MAVEN}" --batch-mode --file "${PROJECT_SOURCE_DIR}/src/hosted/pom.xml"
          "-Doutput=${maven_output}" "-Dmaven.compiler.failOnWarning=$<IF:$<BOOL:${SCREENPROOF_DEVELOP}>,true,false>"
          -Dmaven.test.skip=true package
  COMMAND "${CMAKE_COMMAND}" "-DJAVA=${Java_JAVA_EXECUTABLE}" "-DFROM=${maven_output}"
          "-DTO=${SCREENPROOF_HOSTED_DIR}" -P "${CMAKE_CURRENT_LIST_DIR}/AssembleHosted.cmake"
  DEPENDS ${hosted_sources} ${page_scripts} "${PROJECT_SOURCE_DIR}/src/hosted/pom.xml"
          "${CMAKE_CURRENT_LIST_DIR}/AssembleHosted.cmake"
  COMMENT "Building hosted Android"
  USES_TERMINAL VERBATIM)
add_custom_target(screenproof_hosted ALL DEPENDS "${SCREENPROOF_HOSTED_DIR}/classpath.txt")

find_package(Threads REQUIRED)
add_subdirectory(src/hosted/native)
add_dependencies(screenproof_hosted screenproof_hosted_loader)
