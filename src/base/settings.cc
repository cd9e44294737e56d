#include "base/settings.h"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"

namespace screenproof::base {

std::string Environment(const char* name, const std::string& otherwise) {
  const char* const value = std::getenv(name);
  return value == nullptr || *value == '\0' ? otherwise : value;
}

bool EnvironmentFlag(const char* name, bool otherwise) {
  const std::string value = Fold(Environment(name));
  if (value.empty()) return otherwise;
  if (value == "1" || value == "true" || value == "yes" || value == "on")
    return true;
  if (value == "0" || value == "false" || value == "no" || value == "off")
    return false;
  throw Error(fmt::format("{} is {}. Set it to 1 or 0.", name, Quote(value)));
}

const Run& CurrentRun() {
  static const Run run = [] {
    // screenproof_discover_tests names each ctest run. Under plain add_test,
    // the tests of one run still have ctest as their parent.
    const std::string named = Environment("SCREENPROOF_RUN");
    if (!named.empty()) return Run{named, getppid(), true};
    if (!Environment("CTEST_INTERACTIVE_DEBUG_MODE").empty())
      return Run{fmt::format("ctest-{}", getppid()), getppid(), true};
    return Run{fmt::format(
                   "{}-{}", getpid(),
                   std::chrono::system_clock::now().time_since_epoch().count()),
               getpid(), false};
  }();
  return run;
}

Path CacheFolder() {
  const std::string home = Environment("HOME");
  const Path caches =
      Environment("XDG_CACHE_HOME",
                  home.empty() ? PrivateFolder().string() : home + "/.cache");
  return std::filesystem::absolute(
      Environment("SCREENPROOF_CACHE", caches / "screenproof"));
}

}  // namespace screenproof::base
