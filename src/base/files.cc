#include "base/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <thread>

#include "base/error.h"
#include "base/text.h"

namespace screenproof::base {

namespace fs = std::filesystem;

namespace {

void MakeFolderFor(const Path& file) {
  std::error_code error;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (error)
    throw Error(fmt::format("Cannot write in {}: {}. Choose a writable folder.",
                            file.parent_path().string(), error.message()));
}

}  // namespace

std::string ReadFile(const Path& path, size_t limit) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (error)
    throw Error(fmt::format("Cannot read {}: {}. Check the path.",
                            path.string(), error.message()));
  if (size > limit) {
    throw Error(fmt::format(
        "{} is larger than the limit of {} MiB. Use a smaller file.",
        path.string(), limit / kMiB));
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary)
           .read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw Error(fmt::format("Cannot read {}: {}. Check its permissions.",
                            path.string(), std::strerror(errno)));
  }
  return bytes;
}

std::string ReadText(const Path& path, size_t limit) {
  return DecodeFile(ReadFile(path, limit));
}

void WriteFile(const Path& path, std::string_view bytes) {
  MakeFolderFor(path);
  std::error_code error;
  const Path partial = fmt::format("{}.{}.partial", path.string(), getpid());
  std::ofstream out(partial, std::ios::binary);
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  if (!out || std::rename(partial.c_str(), path.c_str()) != 0) {
    const std::string cause = std::strerror(errno);
    fs::remove(partial, error);
    throw Error(fmt::format(
        "Cannot write {}: {}. Choose a writable folder with free space.",
        path.string(), cause));
  }
}

Path PrivateFolder() {
  // A Unix socket's path has room for about 100 characters.
  constexpr size_t kLongestParent = 40;
  std::error_code error;
  Path parent = fs::temp_directory_path(error);
  if (error || parent.string().size() > kLongestParent) parent = "/tmp";
  Path folder = parent / fmt::format("screenproof-{}", getuid());
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status {};
  if (lstat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
      status.st_uid != getuid() ||
      (status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    throw Error(fmt::format(
        "{} is not a folder private to this user. Remove it, or set TMPDIR.",
        folder.string()));
  }
  return folder;
}

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

std::optional<Descriptor> Lock(const Path& path, Deadline deadline) {
  MakeFolderFor(path);
  Descriptor file(
      open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (file.get() < 0) {
    throw Error(fmt::format("Cannot write in {}: {}. Choose a writable folder.",
                            path.parent_path().string(), std::strerror(errno)));
  }
  while (flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
    if (deadline.passed()) return std::nullopt;
    std::this_thread::sleep_for(Millis(10));
  }
  return file;
}

}  // namespace screenproof::base
