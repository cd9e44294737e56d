# The two native libraries of hosted Android. docs/hosted-android.md says what each does.

get_filename_component(jdk "${Java_JAVAC_EXECUTABLE}" REALPATH)
find_path(SCREENPROOF_JNI jni.h HINTS "${jdk}/../../include" "$ENV{JAVA_HOME}/include" REQUIRED)

foreach(name device loader)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cc")
  add_library(screenproof_hosted_${name} SHARED ${sources})
  target_compile_features(screenproof_hosted_${name} PRIVATE cxx_std_20)
  target_include_directories(screenproof_hosted_${name} PRIVATE .)
  target_include_directories(screenproof_hosted_${name} SYSTEM PRIVATE "${SCREENPROOF_JNI}" "${SCREENPROOF_JNI}/linux")
  # They are loaded into a JVM, which has no sanitizer, and jump out of frames on purpose.
  target_compile_options(screenproof_hosted_${name} PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE
                         -fcf-protection=none -Wno-pedantic -Wno-ignored-attributes)
  target_link_options(screenproof_hosted_${name} PRIVATE -fno-sanitize=all)
  target_link_libraries(screenproof_hosted_${name} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  set_target_properties(screenproof_hosted_${name} PROPERTIES
    OUTPUT_NAME screenproof-${name} CXX_VISIBILITY_PRESET hidden BUILD_WITH_INSTALL_RPATH ON
    LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/share/screenproof/native>")
endforeach()
screenproof_compile_by_folder(screenproof_hosted_loader)
# The file that joins its sources is in the build folder, and clang-tidy looks for its settings there.
configure_file(.clang-tidy .clang-tidy COPYONLY)
target_link_libraries(screenproof_hosted_loader PRIVATE screenproof_hosted_device)
