# Lays out what Maven built in FROM as a runnable folder TO: the jars, classpath.txt, which names
# them in order, and the system's fonts.

file(REMOVE_RECURSE "${TO}")
file(MAKE_DIRECTORY "${TO}")
file(READ "${FROM}/dependencies.txt" jars)
string(REPLACE ":" ";" jars "${jars}")

file(COPY "${FROM}/screenproof-hosted.jar" DESTINATION "${TO}")
set(names screenproof-hosted.jar)
foreach(jar IN LISTS jars)
  get_filename_component(name "${jar}" NAME)
  file(CREATE_LINK "${jar}" "${TO}/${name}" COPY_ON_ERROR)
  list(APPEND names "${name}")
  if(name MATCHES "^nativeruntime-dist-compat")
    file(ARCHIVE_EXTRACT INPUT "${jar}" DESTINATION "${TO}" PATTERNS fonts)
  endif()
endforeach()

list(JOIN names ":" class_path)
execute_process(
  COMMAND "${JAVA}" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "${class_path}"
          screenproof.hosted.framework.FrameworkPatcher framework-patches.jar
  WORKING_DIRECTORY "${TO}"
  COMMAND_ERROR_IS_FATAL ANY)

list(JOIN names "\n" lines)
file(WRITE "${TO}/classpath.txt" "framework-patches.jar\n${lines}\n")
