# Compiles a target's sources one folder at a time. Most of a file's cost is in its headers, so this
# takes a third of the time, and so does clang-tidy. The files of a folder then share their unnamed
# namespace. -DCMAKE_UNITY_BUILD=OFF compiles each file alone, as editors expect.
function(screenproof_compile_by_folder target)
  if(DEFINED CMAKE_UNITY_BUILD AND NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()
