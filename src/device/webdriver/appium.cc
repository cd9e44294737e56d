#include "device/webdriver/appium.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <regex>
#include <thread>

#include "base/http.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/incidents.h"
#include "device/adb/postures.h"
#include "device/adb/scan.h"
#include "device/adb/shell_system.h"
#include "device/string_constants.h"
#include "device/webdriver/remote.h"
#include "ui/hierarchy.h"

namespace screenproof::device {
namespace {

constexpr const char* kAllowShell =
    "Start Appium with --allow-insecure=uiautomator2:adb_shell, or use a "
    "device over adb.";

Json Mobile(const Remote& remote, const std::string& command,
            const Json& arguments = Json::object()) {
  return remote.Post("/execute/sync", {{"script", "mobile: " + command},
                                       {"args", Json::array({arguments})}});
}

void PushTo(const Remote& remote, std::string_view bytes,
            const std::string& path) {
  Mobile(remote, "pushFile",
         {{"remotePath", path}, {"payload", base::Base64(bytes)}});
}

class AppiumShell : public Shell {
 public:
  AppiumShell(const Remote& remote, Remarks& remarks)
      : remote_(remote), remarks_(remarks) {}

  // Appium makes an error of any status but 0, so the status comes as text.
  ShellResult Run(std::string_view command) const override {
    const std::string marker = NewMarker();
    const Json said =
        Mobile(remote_, "shell",
               {{"command", fmt::format("{}; echo {}$?", command, marker)},
                {"includeStderr", true},
                {"timeout", 100'000}});
    const std::string out = TextOf(MemberOf(said, "stdout"));
    return {out.substr(0, out.find(marker)), TextOf(MemberOf(said, "stderr")),
            base::Contains(out, marker) ? Number(After(out, marker)) : -1};
  }

  void Push(std::string_view bytes, const std::string& path) const override {
    PushTo(remote_, bytes, path);
  }

  bool TellEmulator(const std::string& command) const override {
    try {
      Mobile(remote_, "execEmuConsoleCommand", {{"command", command}});
      return true;
    } catch (const WireError& error) {
      if (base::Contains(error.what(), "emulator_console"))
        remarks_.push_back(
            {"the server forbids the emulator's console, so no hinge moves in "
             "a fold. Add "
             "uiautomator2:emulator_console to its --allow-insecure",
             true});
      return false;
    }
  }

 private:
  const Remote& remote_;
  Remarks& remarks_;
};

// What a server that allows a shell adds.
struct Privileges {
  Privileges(const Shell& shell, const std::string& package, int api_level,
             Remarks& remarks)
      : journal(shell),
        app(InstalledApp::Find(shell, package, api_level)),
        postures(shell, journal, app, remarks),
        system(shell, journal, app, ShellSystem::Kind::kPhone,
               /*is_wireless=*/true, [] {}) {}

  Journal journal;
  InstalledApp app;
  Postures postures;
  ShellSystem system;
};

class Appium : public Device {
 public:
  Appium(const Apk& apk, std::string source, const std::string& url,
         const Json& capabilities, bool keeps_data)
      : package_(apk.package),
        source_(std::move(source)),
        place_(base::PublicUrl(url)),
        is_given_(capabilities.contains("appium:app")),
        keeps_data_(keeps_data),
        remote_(url, place_, capabilities),
        shell_(remote_, remarks()),
        constants_(apk.path),
        has_internet_(apk.path.empty() || AsksForInternet(apk.path)) {
    Prepare();
  }

  ~Appium() override {
    try {
      SetPlainPosture({});
      privileges_.reset();
      if (borrowed_phone_ == remote_.serial()) OnApp("removeApp");
    } catch (const std::exception&) {
      // The session is gone.
    }
  }

  Traits traits() const override {
    return {
        fmt::format("{} (through Appium at {})",
                    remote_.product().empty() ? "Android" : remote_.product(),
                    place_),
        package_};
  }
  System* system() override {
    return privileges_ ? &privileges_->system : nullptr;
  }
  Traffic ReadTraffic() override { return {has_internet_}; }

  void Start(const Launch& launch) override {
    if (privileges_) return privileges_->app.Start(shell_, launch);
    if (!launch.extras.empty())
      throw base::Error(fmt::format(
          "Launch extras need a shell, which the server forbids. {}",
          kAllowShell));
    launch.link.empty() ? OnApp("activateApp")
                        : Mobile(remote_, "deepLink",
                                 {{"url", launch.link}, {"package", package_}});
  }

  void Stop() override {
    // By default the server gives the process half a second to go.
    Mobile(remote_, "terminateApp", {{"appId", package_}, {"timeout", 10'000}});
    if (privileges_) privileges_->postures.EndSplit();
  }

  void Reset() override {
    if (keeps_data_)
      throw base::Error("The data of " + package_ + " is not ours to erase.");
    remote_.BeginAfresh([&] { Prepare(); }, [&] { OnApp("clearApp"); },
                        remarks());
    if (privileges_) privileges_->system.Reset();
    privileges_ ? privileges_->postures.Clear() : SetPlainPosture({});
    TakeIncident();
  }

  std::optional<std::string> LookUp(std::string_view text) override {
    return constants_.Find(text);
  }
  void PushFile(std::string_view bytes, const std::string& path) override {
    PushTo(remote_, bytes, path);
  }

  ui::Screen Capture(Detail detail) override {
    ui::Screen screen =
        ui::ReadUntilStill([&] { return TextOf(remote_.Get("/source")); });
    if (privileges_) {
      const DisplayState state =
          ReadWindows(shell_, privileges_->app.api_level);
      state.Describe(package_, screen);
      privileges_->postures.KeepRotation(state.display);
      screen.hinge = privileges_->postures.Hinge(state.display);
    } else {
      DescribeWithoutShell(screen);
    }
    if (detail == Detail::kHierarchy) return screen;
    try {
      screen.image = ui::Image::Decode(
          base::FromBase64(TextOf(remote_.Get("/screenshot"))));
    } catch (const WireError&) {
      // A secure window gives none, and the check says so.
    }
    return screen;
  }

  void Touch(const Gesture& gesture) override {
    remote_.Post("/actions", TouchActions(gesture, 1));
  }
  void Press(Key key) override {
    Mobile(remote_, "pressKey", {{"keycode", KeyCodeOf(key)}});
  }

  void SetText(const Typing& typing) override {
    try {
      Mobile(remote_, "replaceElementValue",
             {{"elementId", ElementIn(remote_.Get("/element/active"))},
              {"text", typing.text}});
    } catch (const WireError& error) {
      // The message would quote the text.
      throw base::Error(
          fmt::format("Appium did not type into the field (\"{}\"). Check that "
                      "the field takes text.",
                      error.code()));
    }
  }

  // Appium's own command sends Escape first, which may close a dialog.
  bool HideKeyboard() override {
    const auto shows = [&] {
      return Mobile(remote_, "isKeyboardShown") == true;
    };
    if (!shows()) return false;
    Press(Key::kBack);
    for (const base::Deadline deadline(base::Millis(3000));
         shows() && !deadline.passed();)
      Wait(base::Millis(100));
    return true;
  }

  void Wait(base::Millis time) override { std::this_thread::sleep_for(time); }

  Reach SetWindowMode(const ui::WindowMode& mode) override {
    if (privileges_) return privileges_->postures.Set(mode);
    const ui::Configuration& wanted = mode.configuration;
    if (mode !=
        ui::WindowMode{.configuration = {.landscape = wanted.landscape}})
      throw base::Error(
          fmt::format("{} needs a shell, which the server forbids. {}",
                      mode.name(), kAllowShell));
    try {
      SetPlainPosture(wanted.landscape);
      return Reach::kReached;
    } catch (const WireError&) {
      return Reach::kOrientationLocked;
    }
  }

  bool is_emulated() const override {
    return privileges_ && privileges_->postures.is_emulated();
  }

  // Each call gives the lines since the last.
  std::optional<ui::Incident> TakeIncident() override {
    if (!has_log_) return std::nullopt;
    std::string log;
    for (const Json& entry : remote_.Post("/se/log", {{"type", "logcat"}}))
      log += TextOf(MemberOf(entry, "message")) + "\n";
    return ParseIncident(log, package_);
  }

 private:
  Json OnApp(const std::string& command) const {
    return Mobile(remote_, command, {{"appId", package_}});
  }

  // Runs a probe, and says what follows if the server forbids it.
  bool Allows(const std::function<bool()>& probe,
              const std::string& otherwise) {
    try {
      if (probe()) return true;
    } catch (const WireError&) {
      // The remark says it.
    }
    remarks().push_back({"the server forbids " + otherwise, true});
    return false;
  }

  void Install() {
    const bool installed = OnApp("isAppInstalled") == true;
    const bool may_erase = remote_.serial().starts_with("emulator-") ||
                           base::SettingFlag("SCREENPROOF_ALLOW_RESET", false);
    if (installed && !may_erase && !keeps_data_ &&
        borrowed_phone_ != remote_.serial())
      throw base::Error(fmt::format(
          "{} is already on this phone, and a test would erase its data. "
          "Uninstall it, or set SCREENPROOF_ALLOW_RESET=1 if the data may go.",
          package_));
    if (source_.empty()) {
      if (installed) return;
      throw base::Error(
          fmt::format("The package {} is not installed on the device. Install "
                      "it, or give the path of its APK.",
                      package_));
    }
    try {
      Mobile(remote_, "installApp",
             {{"appPath", source_}, {"allowTestPackages", true}});
    } catch (const WireError& error) {
      throw base::Error(
          fmt::format("Appium did not install the APK. {} A server on another "
                      "machine cannot read this one's files: put the app's URL "
                      "into SCREENPROOF_CAPABILITIES as appium:app.",
                      error.what()));
    }
    // Then the next test knows that an installed copy is somebody's.
    if (!may_erase && !installed) borrowed_phone_ = remote_.serial();
  }

  void Prepare() {
    privileges_.reset();
    if (!is_given_) Install();
    remote_.Post(
        "/appium/settings",
        {{"settings",
          {{"waitForIdleTimeout", 1000}, {"allowInvisibleElements", true}}}});
    has_log_ = Allows(
        [&] {
          return remote_.Post("/se/log", {{"type", "logcat"}}).is_array();
        },
        "reading the log, so a crash shows only as a missing window");
    int api_level = 0;
    if (Allows(
            [&] {
              return (api_level = Number(
                          shell_.Ask("getprop ro.build.version.sdk"))) > 0;
            },
            fmt::format("a shell, so rotation is the only posture. {}",
                        kAllowShell)))
      privileges_ =
          std::make_unique<Privileges>(shell_, package_, api_level, remarks());
  }

  void SetPlainPosture(std::optional<bool> landscape) {
    if (landscape && first_orientation_.empty())
      first_orientation_ = TextOf(remote_.Get("/orientation"));
    // The driver reads it back.
    if (!first_orientation_.empty())
      remote_.Post(
          "/orientation",
          {{"orientation", !landscape   ? std::exchange(first_orientation_, "")
                           : *landscape ? "LANDSCAPE"
                                        : "PORTRAIT"}});
  }

  void DescribeWithoutShell(ui::Screen& screen) {
    const auto rect = [](const Json& box) {
      const auto side = [&](const char* name) {
        return static_cast<int>(NumberOf(MemberOf(box, name)));
      };
      return MemberOf(box, "visible") == false
                 ? Rect{}
                 : Rect{side("x"), side("y"), side("x") + side("width"),
                        side("y") + side("height")};
    };
    if (density_ == 0)
      density_ =
          static_cast<int>(NumberOf(Mobile(remote_, "getDisplayDensity")));
    const Json bars = Mobile(remote_, "getSystemBars");
    screen.density = density_;
    screen.status_bar = rect(MemberOf(bars, "statusBar"));
    screen.navigation_bar = rect(MemberOf(bars, "navigationBar"));
    screen.task = rect(remote_.Get("/window/rect"));
    screen.activity =
        base::Clean(TextOf(Mobile(remote_, "getCurrentActivity")));
    // Nothing tells how high it is, so it is taken to be in every widget's way.
    if (Mobile(remote_, "isKeyboardShown") == true)
      screen.keyboard = screen.task;
  }

  std::string package_;
  // The path or URL that the server installs from, if any.
  std::string source_;
  std::string place_;
  // Whether a cloud installs the app.
  bool is_given_;
  bool keeps_data_;
  Remote remote_;
  AppiumShell shell_;
  StringConstants constants_;
  bool has_internet_;
  std::unique_ptr<Privileges> privileges_;
  bool has_log_ = false;
  // The serial of a phone that did not have the app before.
  std::optional<std::string> borrowed_phone_;
  int density_ = 0;
  std::string first_orientation_;
};

}  // namespace

std::unique_ptr<Device> OpenAppium(const Apk& apk, const std::string& url,
                                   bool keeps_data) {
  Json capabilities = WithUsersCapabilities(
      {{"platformName", "Android"},
       {"appium:automationName", "UiAutomator2"},
       {"appium:autoLaunch", false},
       {"appium:disableWindowAnimation", true},
       // One slow answer of a model must not end the session.
       {"appium:newCommandTimeout", 600}});
  std::string source = TextOf(MemberOf(capabilities, "appium:app"));
  if (!apk.splits.empty() && source.empty())
    throw base::Error(
        "Appium takes a split app only as an .apks file. Put its path or URL "
        "into SCREENPROOF_CAPABILITIES as appium:app.");
  // Left to Appium, an installed copy is either erased unasked or, under
  // noReset, tested in place of this build. Only a cloud's own id is left to
  // it.
  static const std::regex path_or_url(R"(https?://.*|([a-z]:)?[^:]*\.apks?)",
                                      std::regex::icase);
  const bool is_given =
      !source.empty() && !std::regex_match(source, path_or_url);
  if (!is_given) capabilities.erase("appium:app");
  capabilities.emplace("appium:noReset", !is_given || keeps_data);
  if (source.empty() && !apk.path.empty())
    source = std::filesystem::absolute(apk.path);
  return std::make_unique<Appium>(apk, source, url, capabilities, keeps_data);
}

}  // namespace screenproof::device
