# One target for each layer. A layer may include only those listed before it; tests/scripts/layers
# reads the order from these calls.

function(screenproof_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cc")
  add_library(screenproof_${name} OBJECT ${sources})
  screenproof_compile_by_folder(screenproof_${name})
  target_compile_features(screenproof_${name} PUBLIC cxx_std_20)
  target_include_directories(screenproof_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(screenproof_${name} PRIVATE fmt::fmt ${ARGN})
  set_target_properties(screenproof_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  set(layers ${layers} screenproof_${name} PARENT_SCOPE)
endfunction()

set(layers)
screenproof_layer(base CURL::libcurl OpenSSL::Crypto nlohmann_json::nlohmann_json screenproof_dependency::utf8proc
                  ${CMAKE_DL_LIBS})
screenproof_layer(words nlohmann_json::nlohmann_json)
# The library reads the languages' words when it runs.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/screenproof/languages")
file(GLOB languages CONFIGURE_DEPENDS words/languages/*.json)
foreach(language IN LISTS languages)
  configure_file("${language}" "${PROJECT_BINARY_DIR}/share/screenproof/languages/" COPYONLY)
endforeach()
screenproof_layer(ui nlohmann_json::nlohmann_json PNG::PNG screenproof_dependency::opencv_imgproc
                  screenproof_dependency::opencv_core screenproof_dependency::tinyxml2
                  screenproof_dependency::turbojpeg)
screenproof_layer(model nlohmann_json::nlohmann_json)
screenproof_layer(oracle nlohmann_json::nlohmann_json screenproof_dependency::opencv_imgproc
                  screenproof_dependency::opencv_core screenproof_dependency::utf8proc)
screenproof_layer(device nlohmann_json::nlohmann_json screenproof_dependency::zip)
# The scripts that run in a web page are compiled in.
foreach(script page_watch page_tree page_acts)
  file(READ device/webdriver/${script}.js ${script})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS device/webdriver/${script}.js)
endforeach()
configure_file(device/webdriver/page_scripts.h.in generated/device/webdriver/page_scripts.h @ONLY)
target_include_directories(screenproof_device PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
screenproof_layer(session)
screenproof_layer(replay)
screenproof_layer(plan nlohmann_json::nlohmann_json)
screenproof_layer(check)
screenproof_layer(explore nlohmann_json::nlohmann_json)
screenproof_layer(report screenproof_dependency::tinyxml2)
screenproof_layer(api)

# The library that users link. Only what include/screenproof declares is visible in it. Raise
# SOVERSION when a type there changes its layout, so that a program is rebuilt and not misread.
add_library(screenproof_core SHARED)
add_library(screenproof::core ALIAS screenproof_core)
target_link_libraries(screenproof_core PRIVATE ${layers})
target_compile_features(screenproof_core INTERFACE cxx_std_17)
target_include_directories(screenproof_core INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
set_target_properties(screenproof_core PROPERTIES
  OUTPUT_NAME screenproof EXPORT_NAME core VERSION ${PROJECT_VERSION} SOVERSION 3)

# The same code with nothing hidden, for the command and the unit tests.
add_library(screenproof_internals STATIC)
target_link_libraries(screenproof_internals PUBLIC ${layers} fmt::fmt)

find_package(Threads REQUIRED)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_executable(screenproof_cli ${cli_sources})
screenproof_compile_by_folder(screenproof_cli)
add_executable(screenproof::cli ALIAS screenproof_cli)
target_link_libraries(screenproof_cli PRIVATE screenproof_internals Threads::Threads CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(screenproof_cli PRIVATE SCREENPROOF_VERSION="${PROJECT_VERSION}")
set_target_properties(screenproof_cli PROPERTIES
  OUTPUT_NAME screenproof EXPORT_NAME cli RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
