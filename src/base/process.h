#ifndef SCREENPROOF_BASE_PROCESS_H_
#define SCREENPROOF_BASE_PROCESS_H_

#include <optional>
#include <string>
#include <vector>

#include "base/confinement.h"
#include "base/files.h"

namespace screenproof::base {

// The first executable of this name on PATH.
std::optional<Path> FindProgram(const std::string& name);

// What a program gets in place of this one's own.
struct Surroundings {
  // Each as NAME=value.
  std::optional<std::vector<std::string>> variables = std::nullopt;
  // By default that of its log.
  Path folder = {};
  std::optional<Confinement> confinement = std::nullopt;
};

// Starts a program that is not this one's child and shares none of its
// descriptors, so that ctest neither waits for it nor kills it with a test.
// Returns a socket to its descriptor 3: each side reads the end there when the
// other one ends.
Descriptor StartDetached(const std::vector<std::string>& command,
                         const Path& log,
                         const Surroundings& surroundings = {});

// Whether the program behind such a socket ends before the deadline.
bool AwaitExit(const Descriptor& pipe, Deadline deadline);

struct Process {
  std::string program;
  // Unlike its pid, no later process has the same.
  std::string identity;
};
// Nothing if it has ended.
std::optional<Process> FindProcess(int pid);

// A file of this build tree or install, such as "bin/screenproof".
std::optional<Path> FindNearOwnBinary(const std::string& relative);

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_PROCESS_H_
