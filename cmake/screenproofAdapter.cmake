# Defines the targets that know GoogleTest. They are headers and one source file, so that they
# compile against the user's copy: GoogleTest has no stable ABI.
#
#   screenproof::screenproof   the library, for a program with its own main()
#   screenproof::gtest_main    the same, with a main()
function(screenproof_add_adapter main_source)
  if(TARGET screenproof::screenproof)
    return()
  endif()
  if(NOT TARGET GTest::gtest)
    find_package(GTest REQUIRED)
    # Under add_subdirectory, the user's targets are in another directory.
    foreach(part gtest gmock)
      if(TARGET GTest::${part})
        set_target_properties(GTest::${part} PROPERTIES IMPORTED_GLOBAL TRUE)
      endif()
    endforeach()
  endif()
  if(NOT TARGET GTest::gmock)
    message(FATAL_ERROR "screenproof needs GoogleMock. On Debian: apt install libgmock-dev")
  endif()

  add_library(screenproof_adapter INTERFACE)
  target_include_directories(screenproof_adapter INTERFACE ${ARGN})
  target_link_libraries(screenproof_adapter INTERFACE screenproof::core GTest::gmock GTest::gtest)
  add_library(screenproof::screenproof ALIAS screenproof_adapter)

  add_library(screenproof_gtest_main INTERFACE)
  target_sources(screenproof_gtest_main INTERFACE "${main_source}")
  target_link_libraries(screenproof_gtest_main INTERFACE screenproof_adapter)
  add_library(screenproof::gtest_main ALIAS screenproof_gtest_main)
endfunction()
