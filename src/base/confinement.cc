#include "base/confinement.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

namespace screenproof::base {

#ifdef __linux__

namespace {

// From linux/landlock.h, whose copy on an older system lacks the later ones.
constexpr uint64_t kExecute = 1 << 0;
constexpr uint64_t kWriteFile = 1 << 1;
constexpr uint64_t kReadFile = 1 << 2;
constexpr uint64_t kReadFolder = 1 << 3;
constexpr uint64_t kMakeDevices = 1 << 6 | 1 << 11;
constexpr uint64_t kTruncate = 1 << 14;
constexpr uint64_t kScopeSocketsAndSignals = 3;
constexpr int kPathBeneath = 1;

struct Ruleset {
  uint64_t file_access;
  uint64_t network_access;
  uint64_t scopes;
};

struct __attribute__((packed)) PathRule {
  uint64_t access;
  int32_t file;
};

void Allow(int rules, int file, uint64_t access) {
  struct stat status {};
  if (file < 0 || fstat(file, &status) != 0) return;
  const PathRule rule{
      S_ISDIR(status.st_mode)
          ? access
          : access & (kExecute | kWriteFile | kReadFile | kTruncate),
      file};
  syscall(SYS_landlock_add_rule, rules, kPathBeneath, &rule, 0);
}

}  // namespace

std::optional<Confinement> Confinement::Make(
    const std::vector<Path>& readable, const std::vector<Path>& writable) {
  // The first version cannot move a file to another folder, which apps do. The
  // sixth has scopes.
  const auto version = syscall(SYS_landlock_create_ruleset, nullptr, 0, 1);
  if (version < 2) return std::nullopt;
  const uint64_t all = (version >= 3 ? kTruncate << 1 : kTruncate) - 1;
  const Ruleset ruleset{all, 0, version >= 6 ? kScopeSocketsAndSignals : 0};
  Descriptor rules(static_cast<int>(
      syscall(SYS_landlock_create_ruleset, &ruleset, sizeof ruleset, 0)));
  if (rules.get() < 0) return std::nullopt;
  for (const Path& path : readable)
    Allow(rules.get(), Descriptor(open(path.c_str(), O_PATH | O_CLOEXEC)).get(),
          kExecute | kReadFile | kReadFolder);
  for (const Path& path : writable)
    Allow(rules.get(), Descriptor(open(path.c_str(), O_PATH | O_CLOEXEC)).get(),
          all & ~kMakeDevices);
  return Confinement(std::move(rules));
}

bool Confinement::Enter(int own_folder) const {
  const int opened = open("/proc/self", O_PATH);
  Allow(rules_.get(), opened, kReadFile | kReadFolder);
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_landlock_restrict_self, rules_.get(), 0) == 0 &&
         dup2(opened, own_folder) >= 0;
}

#else

std::optional<Confinement> Confinement::Make(
    const std::vector<Path>& /*readable*/,
    const std::vector<Path>& /*writable*/) {
  return std::nullopt;
}

bool Confinement::Enter(int /*own_folder*/) const { return false; }

#endif

}  // namespace screenproof::base
