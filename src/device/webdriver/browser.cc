#include "device/webdriver/browser.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "base/http.h"
#include "base/text.h"
#include "device/adb/scan.h"
#include "device/webdriver/chromedriver.h"
#include "device/webdriver/emulation.h"
#include "device/webdriver/native_dialog.h"
#include "ui/drawing.h"
#include "ui/hierarchy.h"

namespace screenproof::device {
namespace {

Json Capabilities(bool is_local, bool loopback_only) {
  Json arguments = {"--headless",
                    "--disable-gpu",
                    "--no-first-run",
                    "--lang=en-US",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--disable-quic",
                    "--disable-dev-shm-usage",
                    "--force-device-scale-factor=1",
                    "--force-prefers-reduced-motion"};
  // Chromium does not start as root with its sandbox on.
  if (is_local && geteuid() == 0) arguments.push_back("--no-sandbox");
  if (loopback_only)
    arguments.insert(
        arguments.end(),
        {"--no-proxy-server",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE "
         "127.0.0.1, EXCLUDE ::1",
         "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"});
  return WithUsersCapabilities({{"browserName", "chrome"},
                                {"unhandledPromptBehavior", "ignore"},
                                {"timeouts", {{"pageLoad", 60'000}}},
                                {"goog:chromeOptions", {{"args", arguments}}}});
}

// Without the port, which often differs from run to run.
std::string HostOf(const std::string& url) {
  const std::string authority =
      base::Fold(Before(After(base::PublicUrl(url), "://"), "/#"));
  return authority.substr(0, authority.find(':', authority.find(']') + 1));
}

class Browser : public Device {
 public:
  Browser(std::string app_url, const std::string& remote_url,
          bool loopback_only)
      : url_(std::move(app_url)),
        driver_(remote_url.empty() ? std::make_unique<Chromedriver>()
                                   : nullptr),
        place_(driver_ ? "chromedriver" : base::PublicUrl(remote_url)),
        remote_(driver_ ? driver_->url() : remote_url, place_,
                Capabilities(driver_ != nullptr, loopback_only)),
        tab_(remote_) {
    Prepare();
    if (tab_.has_devtools()) return;
    remote_.ReopenWith(PhoneCapabilities());
    remarks().push_back(
        {"the remote end forbids DevTools commands, so the page takes no "
         "posture, and only its own site's data is erased",
         true});
  }

  Traits traits() const override {
    return {.name = fmt::format("{} as an emulated phone, through {}",
                                remote_.product(), place_),
            .package = package(),
            .is_quick = true,
            .settles_when_acting = true};
  }
  // Any page may keep its data on its server.
  Traffic ReadTraffic() override { return {}; }

  void Start(const Launch& launch) override {
    away_ = false;
    if (running_ && !left_ && launch.link.empty()) return;
    std::string url = launch.link.empty() ? url_ : launch.link;
    for (const auto& [key, value] : launch.extras)
      url.insert(std::min(url.size(), url.find('#')),
                 fmt::format("{}{}={}",
                             base::Contains(Before(url, "#"), "?") ? '&' : '?',
                             base::UrlEscape(key), base::UrlEscape(value)));
    std::string problem;
    try {
      Go(url);
      // A navigation succeeds also for an error page.
      const Json state = tab_.Call("state", Json::array());
      if (const double status = NumberOf(MemberOf(state, "status"));
          status >= 400)
        problem = fmt::format("its server answers HTTP {}", status);
      if (const std::string origin = TextOf(MemberOf(state, "origin"));
          launch.link.empty() && origin.starts_with("http") &&
          HostOf(origin) != package())
        remarks().push_back(
            {fmt::format("the app's URL leads to {}, which counts as another "
                         "site. If that is the app, give its URL",
                         base::Quote(origin)),
             true});
    } catch (const WireError& error) {
      if (error.code() != "unexpected alert open") problem = error.what();
    }
    if (!problem.empty())
      throw base::Error(
          fmt::format("The page {} did not load: {}. Start its server, where "
                      "the browser can reach it.",
                      base::PublicUrl(url), problem));
    running_ = true;
  }

  void Stop() override {
    running_ = false;
    Go("about:blank");
  }

  void Reset() override {
    remote_.BeginAfresh([&] { Prepare(); }, [&] { Erase(); }, remarks());
    if (mode_ != ui::WindowMode{}) SetWindowMode({});
  }

  void PushFile(std::string_view /*bytes*/,
                const std::string& /*path*/) override {
    throw base::Error(
        "A browser has no folder to push a file into. Leave PushFile out.");
  }

  ui::Screen Capture(Detail detail) override {
    ui::Screen screen;
    const bool with_pixels = detail != Detail::kHierarchy;
    if (!away_ && !dialog_) screen = ReadPage();
    if (dialog_) {
      screen = dialog_->Describe(package(), window_, with_pixels);
      screen.activity = activity_;
    } else if (with_pixels) {
      screen.image = ui::Image::Decode(base::FromBase64(
          TextOf(tab_.has_devtools()
                     ? MemberOf(tab_.DevTools("Page.captureScreenshot",
                                              {{"optimizeForSpeed", true}}),
                                "data")
                     : remote_.Get("/screenshot"))));
    }
    screen.task = window_;
    screen.density = static_cast<int>(160 * ratio_);
    screen.hinge = HingeIn(mode_);
    return screen;
  }

  ui::Image Glimpse(int percent) override {
    if (away_ || dialog_ || !tab_.has_devtools()) return {};
    const Json shot =
        tab_.DevTools("Page.captureScreenshot",
                      {{"format", "jpeg"}, {"optimizeForSpeed", true}});
    return ui::Scaled(
        ui::Image::Decode(base::FromBase64(TextOf(MemberOf(shot, "data")))),
        percent);
  }

  void Touch(const Gesture& gesture) override {
    if (!dialog_) return Act([&] { tab_.Touch(gesture, ratio_ * zoom_); });
    if (dialog_->Tap(remote_, window_, gesture.from_x, gesture.from_y))
      dialog_.reset();
  }

  void Press(Key key) override {
    if (key == Key::kHome) away_ = true;
    if (key == Key::kHome || key == Key::kMenu) return;
    if (const std::optional<NativeDialog> dialog = std::exchange(dialog_, {}))
      return key == Key::kEnter ? dialog->Accept(remote_)
                                : NativeDialog::Dismiss(remote_);
    Act([&] {
      // On a phone, Back closes a modal dialog.
      if (key == Key::kEnter || in_modal_)
        return tab_.Press(key == Key::kEnter ? "Enter" : "Escape");
      remote_.Post("/back", Json::object());
    });
  }

  void SetText(const Typing& typing) override {
    dialog_ ? dialog_->SetAnswer(typing.text)
            : Act([&] { tab_.Type(typing.text); });
  }

  bool HideKeyboard() override { return false; }
  void Wait(base::Millis time) override { std::this_thread::sleep_for(time); }

  Reach SetWindowMode(const ui::WindowMode& mode) override {
    if (dialog_)
      throw base::Error(
          "A dialog of the browser is open, and takes no posture. Answer it "
          "first.");
    if (!tab_.has_devtools() && mode == ui::WindowMode{})
      return Reach::kReached;
    const bool translates =
        mode.configuration.locale != mode_.configuration.locale;
    if (tab_.has_devtools()) mode_ = mode;
    Emulate(tab_, mode);
    // A page learns its language as it loads.
    if (translates && running_) remote_.Post("/refresh", Json::object());
    return Reach::kReached;
  }

  // A browser has no truer way to take a posture, and its name says what it is.
  bool is_emulated() const override { return false; }
  std::optional<ui::Incident> TakeIncident() override { return std::nullopt; }

 private:
  std::string package() const { return HostOf(url_); }

  void Prepare() {
    tab_.Prepare();
    if (!tab_.has_devtools()) return;
    Stop();
    Emulate(tab_, mode_ = {});
  }

  // An action that opens a dialog has been done.
  static void Act(const std::function<void()>& action) {
    try {
      action();
    } catch (const WireError& error) {
      if (error.code() != "unexpected alert open") throw;
    }
  }

  void DismissDialogs() {
    constexpr int kMostDialogs = 5;
    dialog_.reset();
    for (int i = 0; i < kMostDialogs && NativeDialog::Find(remote_); ++i)
      NativeDialog::Dismiss(remote_);
  }

  void Go(const std::string& url) {
    DismissDialogs();
    left_ = false;
    requests_ = 0;
    remote_.Post("/url", {{"url", url}});
  }

  void Erase() {
    // Only the page itself can erase its sessionStorage.
    if (running_ && left_) Act([&] { Go(url_); });
    if (running_) {
      DismissDialogs();
      Act([&] { tab_.Call("erase", Json::array()); });
    }
    if (running_ && !tab_.has_devtools()) remote_.Delete("/cookie");
    Stop();
    if (!tab_.has_devtools()) return;
    tab_.DevTools("Network.clearBrowserCookies", Json::object());
    for (const std::string& origin : origins_)
      tab_.DevTools("Storage.clearDataForOrigin",
                    {{"origin", origin}, {"storageTypes", "all"}});
    tab_.DevTools("Page.resetNavigationHistory", Json::object());
  }

  // Reading changes nothing, so it is tried again when the page goes under it.
  Json Settle() {
    constexpr int kPatience = 1500;
    std::string problem = "it keeps navigating";
    for (const base::Deadline deadline(base::Millis(20'000));
         !deadline.passed();) {
      try {
        Json page = tab_.Call("settle", {kPatience, requests_});
        if (page.contains("tree")) return page;
      } catch (const WireError& error) {
        problem = error.what();
        if (error.code() == "javascript error" &&
            !base::Contains(problem, "unloaded"))
          break;
      }
      if ((dialog_ = NativeDialog::Find(remote_))) return {};
    }
    throw base::Error(fmt::format(
        "Cannot read the page: {}. Check it in a browser.", problem));
  }

  ui::Screen ReadPage() {
    Json page = Settle();
    // The user's own mobileEmulation undoes a posture at each navigation.
    if (!dialog_ && tab_.has_devtools() && !HasSizeOf(page, mode_)) {
      Emulate(tab_, mode_);
      page = Settle();
    }
    if (dialog_) return {};
    if (!HingeIn(mode_).empty() && MemberOf(page, "bent") != true) Bend(tab_);
    ratio_ = std::max(0.1, NumberOf(MemberOf(page, "ratio")));
    zoom_ = std::max(0.01, NumberOf(MemberOf(page, "zoom")));
    const auto pixels = [&](const char* side) {
      return static_cast<int>(std::clamp<double>(
          NumberOf(MemberOf(page, side)) * ratio_, 1, ui::Image::kLongestSide));
    };
    window_ = {0, 0, pixels("width"), pixels("height")};
    const std::string origin = TextOf(MemberOf(page, "origin"));
    left_ = !origin.starts_with("http");
    if (!left_) origins_.insert(origin);
    for (const Json& error : MemberOf(page, "errors")) {
      if (errors_.size() < 10 && errors_.insert(TextOf(error)).second)
        remarks().push_back(
            {"the page's script threw " + base::Quote(TextOf(error), 200),
             true});
    }
    ui::Screen screen = ui::ParseHierarchy(TextOf(MemberOf(page, "tree")));
    activity_ = screen.activity;
    requests_ = screen.requests;
    in_modal_ = !screen.nodes.empty() && screen[0].ShortClass() == "Dialog";
    return screen;
  }

  std::string url_;
  std::unique_ptr<Chromedriver> driver_;
  std::string place_;
  Remote remote_;
  Tab tab_;
  ui::WindowMode mode_;
  bool running_ = false;
  // After Home.
  bool away_ = false;
  // After Back from the first page.
  bool left_ = false;
  std::optional<NativeDialog> dialog_;
  std::set<std::string> origins_;
  std::set<std::string> errors_;
  // As the page was last read.
  Rect window_{0, 0, kPhoneWindow.width* kPixelRatio,
               kPhoneWindow.height* kPixelRatio};
  double ratio_ = kPixelRatio;
  double zoom_ = 1;
  std::string activity_;
  int requests_ = 0;
  bool in_modal_ = false;
};

}  // namespace

std::unique_ptr<Device> OpenBrowser(const std::string& app_url,
                                    const std::string& remote_url,
                                    bool loopback_only) {
  return std::make_unique<Browser>(app_url, remote_url, loopback_only);
}

}  // namespace screenproof::device
