#include "device/adb/automator.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/install.h"
#include "device/apk.h"

namespace screenproof::device {
namespace {

namespace fs = std::filesystem;
using base::Path;

constexpr const char* kServer = "io.appium.uiautomator2.server";
constexpr const char* kRunner = "io.appium.uiautomator2.server.test";
constexpr const char* kVariable = "SCREENPROOF_UIAUTOMATOR2";

Path Reminder() { return base::CacheFolder() / "uiautomator2.txt"; }

Wire WireTo(const AdbClient& adb) {
  return {"http://localhost:6790", "the UiAutomator2 server",
          [&adb] { return adb.Open("tcp:6790"); }};
}

void InstallBoth(const AdbClient& adb, const AutomatorApks& apks,
                 int api_level) {
  try {
    Install(adb, ReadApk(apks.server), api_level);
    Install(adb, ReadApk(apks.runner), api_level);
  } catch (const base::Error&) {
    // Appium signs its copies with a key of its own, and they serve as well.
    for (const char* const package : {kServer, kRunner}) {
      if (!adb.Ask(fmt::format("pm path {}", package)).starts_with("package:"))
        throw;
    }
  }
}

}  // namespace

std::optional<AutomatorApks> AutomatorApks::In(const Path& folder) {
  AutomatorApks apks;
  std::error_code error;
  for (const fs::directory_entry& file : fs::directory_iterator(
           fs::is_directory(folder / "apks", error) ? folder / "apks" : folder,
           error)) {
    if (base::Fold(file.path().extension().string()) != ".apk") continue;
    const std::string package = PackageOf(file.path());
    if (package == kServer) apks.server = file.path();
    if (package == kRunner) apks.runner = file.path();
  }
  return apks.server.empty() || apks.runner.empty() ? std::nullopt
                                                    : std::optional(apks);
}

std::optional<AutomatorApks> AutomatorApks::Configured() {
  const std::string named = base::Setting(kVariable);
  if (base::Fold(named) == "off") return std::nullopt;
  if (named.empty())
    return fs::exists(Reminder()) ? In(base::ReadFile(Reminder(), base::kMiB))
                                  : std::nullopt;
  std::optional<AutomatorApks> apks = In(named);
  if (!apks)
    throw base::Error(fmt::format(
        "{} is {}, which does not hold the UiAutomator2 server's two APKs. Run "
        "`npm install appium-uiautomator2-server` and name that package's "
        "folder, or set it to off.",
        kVariable, base::Quote(named, 200)));
  return apks;
}

std::optional<AutomatorApks> AutomatorApks::Discover() {
  if (!base::Setting(kVariable).empty()) return Configured();
  for (const Path& root :
       {fs::current_path(),
        Path(base::Environment("APPIUM_HOME",
                               base::Environment("HOME") + "/.appium")),
        Path("/usr/local/lib"), Path("/usr/lib"), Path("/opt/homebrew/lib")}) {
    for (const char* const parent :
         {"node_modules",
          "node_modules/appium-uiautomator2-driver/node_modules"}) {
      const Path folder = root / parent / "appium-uiautomator2-server";
      if (std::optional<AutomatorApks> apks = In(folder)) {
        base::WriteFile(Reminder(), fs::absolute(folder).string());
        return apks;
      }
    }
  }
  return Configured();
}

bool Automator::Answers(const AdbClient& adb) {
  try {
    WireTo(adb).Get("/status", base::Millis(3000));
    return true;
  } catch (const base::Error&) {
    return false;
  }
}

Automator::Automator(const AdbClient& adb, Journal& journal,
                     const AutomatorApks& apks, int api_level)
    : adb_(adb), journal_(journal), wire_(WireTo(adb)) {
  InstallBoth(adb_, apks, api_level);
  // As it disconnects, it sets the rotation, which is restored after this.
  journal_.Remember(kServer, [] {
    return fmt::format("am force-stop {}; sleep 0.5", kServer);
  });
  try {
    Start(api_level);
  } catch (const base::Error&) {
    journal_.Undo(kServer);
    throw;
  }
}

void Automator::Start(int api_level) {
  instrumentation_ = adb_.Open(
      fmt::format("shell,v2,raw:am instrument -w {}-e disableAnalytics true "
                  "{}/androidx.test.runner.AndroidJUnitRunner",
                  api_level >= 28 ? "--no-hidden-api-checks " : "", kRunner));
  constexpr int kRounds = 6;
  for (int i = 1; !adb_.Await([&] { return Answers(adb_); }); ++i) {
    if (i == kRounds)
      throw base::Error("it did not answer within half a minute of its start");
  }
  session_ = "/session/" +
             wire_
                 .NewSession({{"alwaysMatch", Json::object()},
                              {"firstMatch", Json::array({Json::object()})}})
                 .id;
  // By default it waits ten seconds for a screen that never rests, and leaves
  // out what lies wholly under a bar or is nested more than 70 deep.
  wire_.Post(
      session_ + "/appium/settings",
      {{"settings",
        {{"waitForIdleTimeout", 1000}, {"allowInvisibleElements", true}}}});
  try {
    wire_.Post(session_ + "/appium/settings",
               {{"settings", {{"snapshotMaxDepth", 95}}}});
  } catch (const WireError&) {
    // An old server lacks that setting.
  }
}

Automator::~Automator() {
  try {
    journal_.Undo(kServer);
  } catch (const std::exception&) {
    // The next test finds it in the journal.
  }
}

std::string Automator::Source() const {
  return TextOf(wire_.Get(session_ + "/source"));
}

bool Automator::SetText(const std::string& text) const {
  // The server would press Enter after a backslash and an n.
  const bool spells_enter = text.ends_with("\\n");
  try {
    wire_.Post(session_ + "/keys",
               {{"text", text.substr(0, text.size() - (spells_enter ? 1 : 0))},
                {"replace", true}});
  } catch (const WireError&) {
    return false;
  }
  if (spells_enter) adb_.Run("input keyevent 123 && input text n");
  return true;
}

}  // namespace screenproof::device
