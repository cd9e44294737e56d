# screenproof_discover_tests(<target>
#   [APP <APK, package or URL>] [DEVICE <hosted, attached, serials or URL>] [OUTPUT <folder>] [FLOWS <folder>]
#   [BASELINE <file>] [GATE <regex>...] [LOOPBACK_ONLY] [TIMEOUT <seconds>] [TEST_PREFIX <prefix>] [LABELS <label>...])
#
# Registers each of a program's tests with ctest, and compiles the settings into the program, so
# that they also hold when it is run by hand. docs/ci.md describes the arguments.

include(GoogleTest)

function(screenproof_discover_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "LOOPBACK_ONLY" "APP;DEVICE;OUTPUT;FLOWS;BASELINE;TIMEOUT;TEST_PREFIX" "LABELS;GATE")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "screenproof_discover_tests: unknown arguments: ${arg_UNPARSED_ARGUMENTS}. "
                        "It takes APP, DEVICE, OUTPUT, FLOWS, BASELINE, GATE, LOOPBACK_ONLY, TIMEOUT, "
                        "TEST_PREFIX and LABELS.")
  endif()
  if("GATE" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "screenproof_discover_tests: GATE has no pattern. Give one for the tests' names, "
                        "or \".\" for all.")
  endif()
  # What is not given here is left to the settings file.
  set(given_output)
  set(settings)
  if(arg_OUTPUT)
    get_filename_component(arg_OUTPUT "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    set(given_output "${arg_OUTPUT}")
  else()
    set(arg_OUTPUT "${CMAKE_BINARY_DIR}/screenproof-output")
    set(settings "${CMAKE_CURRENT_SOURCE_DIR}/screenproof.json")
  endif()
  foreach(place FLOWS BASELINE)
    if(arg_${place})
      get_filename_component(arg_${place} "${arg_${place}}" ABSOLUTE)
    endif()
  endforeach()
  if(arg_APP MATCHES "(/|\\.[aA][pP][kK]$)" AND NOT arg_APP MATCHES "://|^\\$<")
    get_filename_component(arg_APP "${arg_APP}" ABSOLUTE)
  endif()
  if(NOT arg_TIMEOUT)
    # Above the wait for a shared device and a check's own deadline together.
    set(arg_TIMEOUT 2400)
  endif()

  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${target}_screenproof")
  file(GENERATE OUTPUT "${stem}.cc" CONTENT "\
#include <screenproof/internal/listener.h>
[[maybe_unused]] static const bool kDefaultsSet = ::screenproof::internal::SetDefaults(
    R\"sp(${arg_APP})sp\", R\"sp(${arg_DEVICE})sp\", R\"sp(${given_output})sp\", $<BOOL:${arg_LOOPBACK_ONLY}>) &&
    ::screenproof::internal::SetProjectFolders(R\"sp(${CMAKE_CURRENT_SOURCE_DIR})sp\", R\"sp(${CMAKE_BINARY_DIR})sp\") &&
    ::screenproof::internal::SetDefaultFlows(R\"sp(${arg_FLOWS})sp\") &&
    ::screenproof::internal::SetDefaultBaseline(R\"sp(${arg_BASELINE})sp\");
")
  target_sources(${target} PRIVATE "${stem}.cc")

  # The module keeps a path in a variable, which a project above ours does not see.
  include(GoogleTest)
  gtest_discover_tests(${target} TEST_PREFIX "${arg_TEST_PREFIX}" TEST_LIST ${target}_TESTS
                       NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

  # One last test for each output folder stops the devices, and is red if nothing was tested.
  set(place "${arg_OUTPUT}")
  if(EXISTS "${settings}")
    set(place "${settings}")
  endif()
  get_property(outputs GLOBAL PROPERTY SCREENPROOF_OUTPUTS)
  set(is_new FALSE)
  if(NOT place IN_LIST outputs)
    list(APPEND outputs "${place}")
    set_property(GLOBAL PROPERTY SCREENPROOF_OUTPUTS "${outputs}")
    set(is_new TRUE)
  endif()
  list(FIND outputs "${place}" number)
  string(REGEX REPLACE "\\.0$" "" closing "screenproof.something_was_tested.${number}")
  if(is_new)
    add_test(NAME ${closing} COMMAND screenproof::cli report --end-of-run "${arg_OUTPUT}" --settings "${settings}")
    set_tests_properties(${closing} PROPERTIES FIXTURES_CLEANUP ${closing})
  endif()

  # ctest runs this as it starts. Its tests inherit the variable, and so know that they are one run.
  file(WRITE "${stem}.cmake" "\
if(NOT \"\$ENV{SCREENPROOF_RUN_OF}\" STREQUAL [==[${CMAKE_BINARY_DIR}]==])
  string(TIMESTAMP now \"%s\")
  string(RANDOM LENGTH 8 salt)
  set(ENV{SCREENPROOF_RUN} \"\${now}-\${salt}\")
  set(ENV{SCREENPROOF_RUN_OF} [==[${CMAKE_BINARY_DIR}]==])
endif()
if(${target}_TESTS)
  set_tests_properties(\${${target}_TESTS} PROPERTIES
    TIMEOUT ${arg_TIMEOUT} FIXTURES_REQUIRED ${closing} LABELS [==[screenproof;${arg_LABELS}]==])
endif()
")
  _screenproof_add_sharding()
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}.cmake")

  if(DEFINED arg_GATE)
    _screenproof_add_gate()
  endif()
endfunction()

# With SCREENPROOF_SHARD=2/4, ctest runs the second test of every four, counted over all programs.
function(_screenproof_add_sharding)
  string(CONFIGURE [=[
set(@target@_ELSEWHERE)
if(NOT "$ENV{SCREENPROOF_SHARD}" STREQUAL "")
  string(REGEX MATCH "^([1-9][0-9]*)/([1-9][0-9]*)$" shard "$ENV{SCREENPROOF_SHARD}")
  if(NOT shard OR CMAKE_MATCH_1 GREATER CMAKE_MATCH_2)
    message(FATAL_ERROR "SCREENPROOF_SHARD is $ENV{SCREENPROOF_SHARD}. Set it to a shard's number and the count of shards, such as 2/4.")
  endif()
  foreach(test IN LISTS @target@_TESTS)
    math(EXPR place "0$ENV{SCREENPROOF_SHARD_PLACE} % ${CMAKE_MATCH_2} + 1")
    set(ENV{SCREENPROOF_SHARD_PLACE} ${place})
    if(NOT place EQUAL CMAKE_MATCH_1)
      list(APPEND @target@_ELSEWHERE "${test}")
      set_tests_properties("${test}" PROPERTIES DISABLED TRUE)
    endif()
  endforeach()
endif()
]=] script @ONLY)
  file(APPEND "${stem}.cmake" "${script}")
endfunction()

# The gate's tests are the set-up fixture of one more test, so ctest runs them all for it. An
# exclusion or a disabled test still gets past that, so it looks each of them up in the report.
function(_screenproof_add_gate)
  set(gate screenproof.gate.${target})
  string(LENGTH "${arg_TEST_PREFIX}" prefix_length)
  string(CONFIGURE [=[
set(members)
set(roll)
set(patterns [==[@arg_GATE@]==])
foreach(pattern IN LISTS patterns)
  set(matched FALSE)
  foreach(test IN LISTS @target@_TESTS)
    string(SUBSTRING "${test}" @prefix_length@ -1 name)
    if(name MATCHES "${pattern}")
      set(matched TRUE)
      list(APPEND members "${test}")
      list(APPEND roll "--test=${name}")
      list(FIND @target@_ELSEWHERE "${test}" elsewhere)
      if(elsewhere GREATER -1)
        list(APPEND roll "--elsewhere=${name}")
      endif()
    endif()
  endforeach()
  if(NOT matched)
    list(APPEND roll "--unmatched=${pattern}")
  endif()
endforeach()
list(REMOVE_DUPLICATES roll)
if(members)
  set_tests_properties(${members} PROPERTIES FIXTURES_SETUP @gate@ ENVIRONMENT SCREENPROOF_GATE=1)
endif()
add_test(@gate@ [==[$<TARGET_FILE:screenproof::cli>]==] roll-call [==[@arg_OUTPUT@]==]
         --settings [==[@settings@]==] ${roll})
set_tests_properties(@gate@ PROPERTIES LABELS gate FIXTURES_REQUIRED "@gate@;@closing@")
]=] script @ONLY)
  file(GENERATE OUTPUT "${stem}_gate.cmake" CONTENT "${script}")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}_gate.cmake")
endfunction()
