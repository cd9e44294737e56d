// Leads every absolute path into the device's folder, as chroot would, but with
// no privilege. This gives an app the paths of a phone. What keeps it from the
// machine's files is Landlock.

#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "device/device.h"

namespace screenproof::hosted {
namespace {

// Nothing here allocates, since a child process calls it between fork and exec.
using Buffer = std::array<char, PATH_MAX>;
constexpr size_t kLongestList = 16384;

Buffer root;
// The paths that stay as they are, a line each.
std::array<char, kLongestList> outside;

// The library is loaded by a link in the device's home, beside the two things
// that it needs.
__attribute__((constructor)) void FindRoot() {
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&FindRoot), &self);
  const int home =
      static_cast<int>(std::string_view(self.dli_fname).rfind('/'));
  Buffer list;
  std::snprintf(list.data(), list.size(), "%.*s/outside", home, self.dli_fname);
  FILE* const file = std::fopen(list.data(), "re");
  if (file == nullptr) return;
  const size_t size = std::fread(outside.data(), 1, outside.size() - 1, file);
  std::fclose(file);
  if (size > 0)
    std::snprintf(root.data(), root.size(), "%.*s/storage", home,
                  self.dli_fname);
}

bool IsWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || path[folder.size()] == '/');
}

bool IsOutside(std::string_view path) {
  for (std::string_view rest = outside.data(); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    if (IsWithin(path, line)) return true;
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
  return false;
}

const char* Map(const char* path, Buffer& buffer) {
  if (root[0] == '\0' || path == nullptr || path[0] != '/' || IsOutside(path))
    return path;
  while (IsWithin(path, "/..")) path += std::strlen("/..");
  const int size =
      std::snprintf(buffer.data(), buffer.size(), "%s%s", root.data(), path);
  return static_cast<size_t>(size) < buffer.size() ? buffer.data() : "";
}

char* Unmap(char* path) {
  if (path == nullptr || root[0] == '\0' || !IsWithin(path, root.data()))
    return path;
  const char* const rest = path + std::strlen(root.data());
  std::memmove(path, *rest == '\0' ? "/" : rest,
               std::max<size_t>(std::strlen(rest), 1) + 1);
  return path;
}

// `first` and `second` count the arguments that are paths from 0, or are -1.
int64_t CallMapped(void* function, std::array<int64_t, 6> words, int first,
                   int second) {
  std::array<Buffer, 2> buffers;
  for (const int at : {first, second}) {
    if (at >= 0)
      words[at] = reinterpret_cast<int64_t>(
          Map(reinterpret_cast<const char*>(words[at]),
              buffers[at == first ? 0 : 1]));
  }
  return reinterpret_cast<Function>(function)(words[0], words[1], words[2],
                                              words[3], words[4], words[5]);
}

}  // namespace

// The assembler's name keeps each apart from the C library's declaration.
#define SCREENPROOF_MAP(name, first, second)                                   \
  SCREENPROOF_EXPORT int64_t Mapped_##name(int64_t, int64_t, int64_t, int64_t, \
                                           int64_t, int64_t) asm(#name);       \
  int64_t Mapped_##name(int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, \
                        int64_t f) {                                           \
    static void* const next = FindNext(#name);                                 \
    return CallMapped(next, {a, b, c, d, e, f}, first, second);                \
  }

SCREENPROOF_MAP(open, 0, -1)
SCREENPROOF_MAP(open64, 0, -1)
SCREENPROOF_MAP(__open_2, 0, -1)
SCREENPROOF_MAP(__open64_2, 0, -1)
SCREENPROOF_MAP(creat, 0, -1)
SCREENPROOF_MAP(creat64, 0, -1)
SCREENPROOF_MAP(fopen, 0, -1)
SCREENPROOF_MAP(fopen64, 0, -1)
SCREENPROOF_MAP(freopen, 0, -1)
SCREENPROOF_MAP(freopen64, 0, -1)
SCREENPROOF_MAP(opendir, 0, -1)
SCREENPROOF_MAP(scandir, 0, -1)
SCREENPROOF_MAP(scandir64, 0, -1)
SCREENPROOF_MAP(stat, 0, -1)
SCREENPROOF_MAP(stat64, 0, -1)
SCREENPROOF_MAP(lstat, 0, -1)
SCREENPROOF_MAP(lstat64, 0, -1)
SCREENPROOF_MAP(statfs, 0, -1)
SCREENPROOF_MAP(statfs64, 0, -1)
SCREENPROOF_MAP(statvfs, 0, -1)
SCREENPROOF_MAP(statvfs64, 0, -1)
SCREENPROOF_MAP(access, 0, -1)
SCREENPROOF_MAP(euidaccess, 0, -1)
SCREENPROOF_MAP(pathconf, 0, -1)
SCREENPROOF_MAP(readlink, 0, -1)
SCREENPROOF_MAP(mkdir, 0, -1)
SCREENPROOF_MAP(mkfifo, 0, -1)
SCREENPROOF_MAP(rmdir, 0, -1)
SCREENPROOF_MAP(unlink, 0, -1)
SCREENPROOF_MAP(remove, 0, -1)
SCREENPROOF_MAP(truncate, 0, -1)
SCREENPROOF_MAP(truncate64, 0, -1)
SCREENPROOF_MAP(chmod, 0, -1)
SCREENPROOF_MAP(chown, 0, -1)
SCREENPROOF_MAP(lchown, 0, -1)
SCREENPROOF_MAP(utime, 0, -1)
SCREENPROOF_MAP(utimes, 0, -1)
SCREENPROOF_MAP(lutimes, 0, -1)
SCREENPROOF_MAP(getxattr, 0, -1)
SCREENPROOF_MAP(lgetxattr, 0, -1)
SCREENPROOF_MAP(chdir, 0, -1)
SCREENPROOF_MAP(execv, 0, -1)
SCREENPROOF_MAP(execve, 0, -1)
SCREENPROOF_MAP(openat, 1, -1)
SCREENPROOF_MAP(openat64, 1, -1)
SCREENPROOF_MAP(__openat_2, 1, -1)
SCREENPROOF_MAP(fstatat, 1, -1)
SCREENPROOF_MAP(fstatat64, 1, -1)
SCREENPROOF_MAP(statx, 1, -1)
SCREENPROOF_MAP(faccessat, 1, -1)
SCREENPROOF_MAP(readlinkat, 1, -1)
SCREENPROOF_MAP(mkdirat, 1, -1)
SCREENPROOF_MAP(unlinkat, 1, -1)
SCREENPROOF_MAP(fchmodat, 1, -1)
SCREENPROOF_MAP(fchownat, 1, -1)
SCREENPROOF_MAP(utimensat, 1, -1)
SCREENPROOF_MAP(__xstat, 1, -1)
SCREENPROOF_MAP(__xstat64, 1, -1)
SCREENPROOF_MAP(__lxstat, 1, -1)
SCREENPROOF_MAP(__lxstat64, 1, -1)
SCREENPROOF_MAP(inotify_add_watch, 1, -1)
SCREENPROOF_MAP(posix_spawn, 1, -1)
SCREENPROOF_MAP(__fxstatat, 2, -1)
SCREENPROOF_MAP(__fxstatat64, 2, -1)
SCREENPROOF_MAP(rename, 0, 1)
SCREENPROOF_MAP(link, 0, 1)
SCREENPROOF_MAP(symlink, 0, 1)
SCREENPROOF_MAP(symlinkat, 0, 2)
SCREENPROOF_MAP(renameat, 1, 3)
SCREENPROOF_MAP(renameat2, 1, 3)
SCREENPROOF_MAP(linkat, 1, 3)

SCREENPROOF_EXPORT char* RealPath(const char* path,
                                  char* result) asm("realpath");
char* RealPath(const char* path, char* result) {
  static const auto next =
      reinterpret_cast<char* (*)(const char*, char*)>(FindNext("realpath"));
  Buffer mapped;
  Buffer real;
  if (Unmap(next(Map(path, mapped), real.data())) == nullptr) return nullptr;
  return result == nullptr
             ? strdup(real.data())
             : static_cast<char*>(std::memcpy(result, real.data(),
                                              std::strlen(real.data()) + 1));
}

SCREENPROOF_EXPORT char* CheckedRealPath(const char* path,
                                         char* result) asm("__realpath_chk");
char* CheckedRealPath(const char* path, char* result) {
  return RealPath(path, result);
}

SCREENPROOF_EXPORT char* WorkingFolder(char* result, size_t size) asm("getcwd");
char* WorkingFolder(char* result, size_t size) {
  static const auto next =
      reinterpret_cast<char* (*)(char*, size_t)>(FindNext("getcwd"));
  return Unmap(next(result, size));
}

SCREENPROOF_EXPORT int RunFromPath(const char* name,
                                   char* const* arguments) asm("execvp");
int RunFromPath(const char* name, char* const* arguments) {
  Buffer path;
  std::snprintf(path.data(), path.size(), "%s%s",
                std::strchr(name, '/') == nullptr ? "/system/bin/" : "", name);
  return execv(path.data(), arguments);
}

}  // namespace screenproof::hosted
