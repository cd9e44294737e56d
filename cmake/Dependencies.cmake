# The libraries that screenproof links. They are private to it: an install's users need only
# GoogleTest.

find_package(CURL REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PNG REQUIRED)

# For libraries whose CMake package is missing or, like OpenCV's, demands every module.
function(screenproof_find name header library package)
  find_path(SCREENPROOF_${name}_INCLUDE ${header} PATH_SUFFIXES opencv4)
  find_library(SCREENPROOF_${name}_LIBRARY ${library})
  if(NOT SCREENPROOF_${name}_INCLUDE OR NOT SCREENPROOF_${name}_LIBRARY)
    message(FATAL_ERROR "screenproof needs ${library}. On Debian: apt install ${package}")
  endif()
  add_library(screenproof_dependency::${name} UNKNOWN IMPORTED)
  set_target_properties(screenproof_dependency::${name} PROPERTIES
    IMPORTED_LOCATION "${SCREENPROOF_${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${SCREENPROOF_${name}_INCLUDE}")
endfunction()

screenproof_find(opencv_core opencv2/core.hpp opencv_core libopencv-core-dev)
screenproof_find(opencv_imgproc opencv2/imgproc.hpp opencv_imgproc libopencv-imgproc-dev)
screenproof_find(tinyxml2 tinyxml2.h tinyxml2 libtinyxml2-dev)
screenproof_find(turbojpeg turbojpeg.h turbojpeg libturbojpeg0-dev)
screenproof_find(utf8proc utf8proc.h utf8proc libutf8proc-dev)
screenproof_find(zip zip.h zip libzip-dev)
