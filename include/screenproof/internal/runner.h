// What the GoogleTest adapter tells the library. The adapter is compiled with
// the user's GoogleTest, so none of that framework's types appear here.

#ifndef SCREENPROOF_INTERNAL_RUNNER_H_
#define SCREENPROOF_INTERNAL_RUNNER_H_

#include <string>

#include "screenproof/export.h"

namespace screenproof::internal {

// What screenproof_discover_tests was given. Returns true.
SCREENPROOF_API bool SetDefaults(const char* app, const char* device,
                                 const char* output, bool loopback_only);

SCREENPROOF_API bool SetDefaultFlows(const char* folder);
SCREENPROOF_API bool SetDefaultBaseline(const char* file);
// Where the settings file is, and where to put what nothing names a place for.
SCREENPROOF_API bool SetProjectFolders(const char* source, const char* build);

// Reports a fatal failure. With `end_test`, it must not return.
using FailureHandler = void (*)(const char* file, int line,
                                const std::string& message, bool end_test);
SCREENPROOF_API void SetFailureHandler(FailureHandler handler);

SCREENPROOF_API void BeginProgram(const std::string& path);

// These return a problem with the output folder, or an empty string.
SCREENPROOF_API std::string BeginTest(const std::string& suite,
                                      const std::string& name);
SCREENPROOF_API std::string EndTest();

// Outside a test, a failure becomes a case of its own.
SCREENPROOF_API void RecordFailure(const char* file, int line,
                                   const std::string& message);
SCREENPROOF_API void RecordThatNothingRan();
SCREENPROOF_API void RecordSkip(const std::string& message);
// Why the running test must not be skipped, or an empty string.
SCREENPROOF_API std::string ProblemWithSkipping();

// Whether ctest started this program, and so will judge the run as a whole.
SCREENPROOF_API bool IsPartOfLargerRun();

// Prints where the report is, and stops the devices that this program owns.
SCREENPROOF_API void EndProgram();

}  // namespace screenproof::internal

#endif  // SCREENPROOF_INTERNAL_RUNNER_H_
