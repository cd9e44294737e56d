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
  # Of this jar only the fonts are used, and of the seven weights for Chinese, Japanese and Korean only one.
  if(name MATCHES "^nativeruntime-dist-compat")
    file(ARCHIVE_EXTRACT INPUT "${jar}" DESTINATION "${TO}" PATTERNS fonts)
    file(GLOB unused "${TO}/fonts/NotoSansCJK-*")
    list(FILTER unused EXCLUDE REGEX "Regular")
    file(REMOVE ${unused})
    continue()
  endif()
  if(name MATCHES "^android-all")
    if(NOT EXISTS "${FROM}/${name}")
      execute_process(COMMAND "${JAVA}" -cp "${FROM}/screenproof-hosted.jar"
                              screenproof.hosted.framework.FrameworkTrimmer "${jar}" "${FROM}/${name}"
                      COMMAND_ERROR_IS_FATAL ANY)
    endif()
    set(jar "${FROM}/${name}")
  endif()
  file(CREATE_LINK "${jar}" "${TO}/${name}" COPY_ON_ERROR)
  list(APPEND names "${name}")
endforeach()

list(JOIN names ":" class_path)
execute_process(
  COMMAND "${JAVA}" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "${class_path}"
          screenproof.hosted.framework.FrameworkPatcher framework-patches.jar
  WORKING_DIRECTORY "${TO}"
  COMMAND_ERROR_IS_FATAL ANY)

list(JOIN names "\n" lines)
file(WRITE "${TO}/classpath.txt" "framework-patches.jar\n${lines}\n")
