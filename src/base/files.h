#ifndef SCREENPROOF_BASE_FILES_H_
#define SCREENPROOF_BASE_FILES_H_

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/deadline.h"

namespace screenproof::base {

using Path = std::filesystem::path;

constexpr size_t kMiB = size_t{1} << 20;

// Throws Error if the file is missing, unreadable or larger than the limit.
std::string ReadFile(const Path& path, size_t limit);

// The same for a text file, as UTF-8, however an editor has saved it.
std::string ReadText(const Path& path, size_t limit);

// Makes the folders, and replaces the file in one step, so that a reader or a
// kill never meets half of it.
void WriteFile(const Path& path, std::string_view bytes);

// A folder in the temporary folder that only this user can enter.
Path PrivateFolder();

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  int get() const { return fd_; }

 private:
  int fd_;
};

// Locks a file against other processes and other locks in this one, until the
// descriptor closes or the process dies. Empty if the deadline passes first.
std::optional<Descriptor> Lock(const Path& path, Deadline deadline);

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_FILES_H_
