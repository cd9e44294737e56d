#include "base/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <sstream>

#include "base/error.h"
#include "base/settings.h"

namespace screenproof::base {
namespace {

// The file of the library or program that this code is part of.
Path OwnBinary() {
  Dl_info info{};
  std::error_code error;
  // For a program, the loader knows only the name that it was called by.
  if (dladdr(reinterpret_cast<void*>(&OwnBinary), &info) != 0 &&
      Path(info.dli_fname).has_parent_path()) {
    Path binary = std::filesystem::canonical(info.dli_fname, error);
    if (!error) return binary;
  }
  return std::filesystem::canonical("/proc/self/exe", error);
}

std::vector<char*> PointersTo(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words)
    pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::optional<Path> FindProgram(const std::string& name) {
  std::istringstream folders(Environment("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    Path candidate = Path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

Descriptor StartDetached(const std::vector<std::string>& command,
                         const Path& log, const Surroundings& surroundings) {
  const std::vector<char*> arguments = PointersTo(command);
  const std::vector<char*> variables = surroundings.variables
                                           ? PointersTo(*surroundings.variables)
                                           : std::vector<char*>();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw Error("Cannot start " + command.front() +
                ": too many open files. Raise `ulimit -n`.");
  Descriptor reading(ends[0]);
  const Descriptor writing(ends[1]);
  fcntl(reading.get(), F_SETFD, FD_CLOEXEC);
  const Path folder =
      surroundings.folder.empty() ? log.parent_path() : surroundings.folder;
  const pid_t child = fork();
  if (child == 0) {
    // Only async-signal-safe calls from here on.
    constexpr int kPipe = 3;
    constexpr int kOwnFolder = 4;
    constexpr int kHighestInherited = 1024;
    setsid();
    if (fork() != 0 || chdir(folder.c_str()) != 0) _exit(0);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR),
         STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    // The rules may have the pipe's number.
    const int pipe = fcntl(writing.get(), F_DUPFD, kOwnFolder + 1);
    if (surroundings.confinement &&
        !surroundings.confinement->Enter(kOwnFolder))
      _exit(1);
    dup2(pipe, kPipe);
    for (int fd = surroundings.confinement ? kOwnFolder + 1 : kOwnFolder;
         fd < kHighestInherited; ++fd)
      close(fd);
    variables.empty()
        ? execv(arguments[0], arguments.data())
        : execve(arguments[0], arguments.data(), variables.data());
    _exit(1);
  }
  if (child < 0)
    throw Error("Cannot start " + command.front() +
                ": out of memory or processes. Run fewer tests at once.");
  waitpid(child, nullptr, 0);
  return reading;
}

bool AwaitExit(const Descriptor& pipe, Deadline deadline) {
  pollfd request{pipe.get(), POLLIN, 0};
  return poll(&request, 1, static_cast<int>(deadline.left().count())) > 0;
}

std::optional<Process> FindProcess(int pid) {
  // proc_pid_stat(5): the pid, the program in brackets, and then the state. The
  // start time is the 22nd field.
  constexpr int kFieldsFromStateToStart = 19;
  std::string line;
  std::getline(std::ifstream("/proc/" + std::to_string(pid) + "/stat"), line);
  const size_t open = line.find('(');
  const size_t close = line.rfind(')');
  if (close == std::string::npos) return std::nullopt;
  std::istringstream fields(line.substr(close + 1));
  std::string field;
  fields >> field;
  if (field == "Z") return std::nullopt;
  for (int i = 0; i < kFieldsFromStateToStart; ++i) fields >> field;
  return Process{line.substr(open + 1, close - open - 1),
                 std::to_string(pid) + ":" + field};
}

std::optional<Path> FindNearOwnBinary(const std::string& relative) {
  for (Path folder = OwnBinary(); folder.has_relative_path();) {
    folder = folder.parent_path();
    if (std::filesystem::exists(folder / relative)) return folder / relative;
  }
  return std::nullopt;
}

}  // namespace screenproof::base
