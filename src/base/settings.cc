#include "base/settings.h"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <mutex>

#include "base/error.h"
#include "base/settings_file.h"
#include "base/text.h"

namespace screenproof::base {
namespace {

struct Stored {
  Path file;
  std::map<std::string, std::string> values;
};

struct Settings {
  std::mutex mutex;
  Path default_file = "screenproof.json";
  std::optional<Stored> stored;
};

// Static initialisers call into this file, so the state is made on first use.
Settings& State() {
  static auto* const settings = new Settings;
  return *settings;
}

Stored ReadStored() {
  const Path file = Environment("SCREENPROOF_SETTINGS", State().default_file);
  std::error_code error;
  if (file == State().default_file && !std::filesystem::exists(file, error))
    return {};
  const Path whole = std::filesystem::absolute(file);
  return {whole, ParseSettings(ReadText(file, kMiB), whole)};
}

const Stored& StoredSettings() {
  const std::scoped_lock lock(State().mutex);
  std::optional<Stored>& stored = State().stored;
  if (!stored) stored = ReadStored();
  return *stored;
}

}  // namespace

void SetSettingsFile(const Path& file) {
  const std::scoped_lock lock(State().mutex);
  State().default_file = file;
  State().stored.reset();
}

Path CheckSettings() { return StoredSettings().file; }

std::string Setting(const char* name, const std::string& otherwise) {
  if (std::string value = Environment(name); !value.empty()) return value;
  const auto& values = StoredSettings().values;
  const auto found = values.find(name);
  return found == values.end() ? otherwise : found->second;
}

std::string SettingOrCode(const char* name, const std::string& from_code,
                          const std::string& otherwise) {
  return from_code.empty() ? Setting(name, otherwise)
                           : Environment(name, from_code);
}

std::string Environment(const char* name, const std::string& otherwise) {
  const char* const value = std::getenv(name);
  return value == nullptr || *value == '\0' ? otherwise : value;
}

bool SettingFlag(const char* name, bool otherwise) {
  const std::string value = Fold(Setting(name));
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
      Setting("SCREENPROOF_CACHE", caches / "screenproof"));
}

}  // namespace screenproof::base
