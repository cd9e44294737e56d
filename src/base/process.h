#ifndef SCREENPROOF_BASE_PROCESS_H_
#define SCREENPROOF_BASE_PROCESS_H_

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace screenproof::base {

// The first executable of this name on PATH.
std::optional<Path> FindProgram(const std::string& name);

// Starts a program that is not this one's child and shares none of its
// descriptors, so that ctest neither waits for it nor kills it with a test.
// Returns a pipe that reaches its end when the program does.
Descriptor StartDetached(const std::vector<std::string>& command,
                         const Path& log);

// Whether the program behind such a pipe ends before the deadline.
bool AwaitExit(const Descriptor& pipe, Deadline deadline);

bool IsRunning(int pid);

// The file of the library or program that this code is part of.
Path OwnBinary();

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_PROCESS_H_
