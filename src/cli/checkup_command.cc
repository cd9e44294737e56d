// `screenproof doctor --device`: tries each ability on one device.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <utility>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "cli/commands.h"
#include "device/adb/automator.h"
#include "device/hosted.h"
#include "device/open_device.h"

namespace screenproof::cli {
namespace {

using Detail = device::Device::Detail;
using Clock = std::chrono::steady_clock;

// No ability is begun after this, which leaves time to restore the device.
constexpr base::Millis kBudget(48'000);

// An ability that this device or app need not have.
class Absent : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Checkup {
 public:
  explicit Checkup(const std::string& device, const std::string& app)
      : target_{app.empty() ? "com.android.settings" : app, device,
                device == "hosted" &&
                    base::SettingFlag("SCREENPROOF_LOOPBACK_ONLY", false),
                app.empty(), &transcript_} {}

  int Run() {
    fmt::print("{:<22} {:<9} {:>5}  {}\n", "ability", "result", "s", "detail");
    Try("connect", [&] {
      device::AutomatorApks::Discover();
      device_ = device::OpenDevice(target_);
      return device_->traits().name;
    });
    if (device_ != nullptr) {
      TryScreen();
      TryPostures();
      Try(
          "leave the postures", [&] { return LeavePostures(); }, true);
      TryData();
      Try(
          "restore", [&] { return Restore(); }, true);
    }
    fmt::print(
        "\nTranscript. It holds no text of a screen, but names the apps that "
        "were open.\n{}",
        transcript_.text());
    return failed_ ? kSomeFailed : kAllPassed;
  }

 private:
  void Try(const std::string& ability,
           const std::function<std::string()>& attempt, bool always = false) {
    const Clock::time_point start = Clock::now();
    std::string result = "ok";
    std::string detail;
    transcript_.AddHeading(ability);
    try {
      if (deadline_.passed() && !always)
        throw Absent("not tried: the minute is over");
      detail = attempt();
    } catch (const Absent& absent) {
      result = "-";
      detail = absent.what();
    } catch (const base::Error& error) {
      result = "FAILED";
      detail = error.what();
      failed_ = true;
    }
    for (const device::Remark& remark :
         device_ == nullptr ? device::Remarks() : device_->TakeRemarks())
      detail += (detail.empty() ? "" : ". ") + remark.text;
    fmt::print("{:<22} {:<9} {:>5.1f}  {}\n", ability, result,
               std::chrono::duration<double>(Clock::now() - start).count(),
               detail);
    std::fflush(stdout);
  }

  void TryScreen() {
    Try("launch", [&] {
      target_.keeps_data ? device_->Stop() : device_->Reset();
      device_->Start({});
      return device_->traits().package;
    });
    Try("read the screen", [&] {
      screen_ = device_->Capture(Detail::kHierarchy);
      if (screen_.nodes.empty() || screen_.task.empty())
        throw base::Error("No window was found. Unlock the device.");
      return fmt::format("{} widgets in {}x{}", screen_.nodes.size(),
                         screen_.task.width(), screen_.task.height());
    });
    Try("screenshot", [&] {
      const Rect size = device_->Capture(Detail::kWithPixels).image.bounds();
      if (size.empty())
        throw base::Error("No picture came. The window may be a secure one.");
      return fmt::format("{}x{}", size.width(), size.height());
    });
    Try("tap and type", [&] {
      FocusField();
      return Type("it's $5 & 50%s");
    });
    Try("type Unicode", [&] {
      try {
        return Type("Grüße 日本");
      } catch (const base::Error& error) {
        if (base::Contains(error.what(), "only ASCII"))
          throw Absent(error.what());
        throw;
      }
    });
    Try("close the keyboard", [&] {
      if (!device_->HideKeyboard()) throw Absent("none was showing");
      return "";
    });
    Try("read the crash log", [&] {
      const std::optional<ui::Incident> incident = device_->TakeIncident();
      return incident ? incident->summary : "no crash";
    });
  }

  const ui::Node* Find(const std::function<bool(const ui::Node&)>& is) const {
    const auto found = std::ranges::find_if(screen_.nodes, is);
    return found == screen_.nodes.end() ? nullptr : &*found;
  }

  const ui::Node* FocusedField() const {
    return Find(
        [](const ui::Node& node) { return node.editable && node.focused; });
  }

  // Only a field or a way to a search is tapped, since those change nothing.
  void FocusField() {
    for (int i = 0; i < 2 && FocusedField() == nullptr; ++i) {
      const ui::Node* const way = Find([](const ui::Node& node) {
        return node.editable ||
               (node.clickable &&
                base::Contains(base::Fold(node.id + node.description),
                               "search"));
      });
      if (way == nullptr) return;
      const int x = way->bounds.center_x();
      const int y = way->bounds.center_y();
      device_->Touch({x, y, x, y});
      screen_ = device_->Capture(Detail::kHierarchy);
    }
  }

  std::string Type(const std::string& text) {
    if (FocusedField() == nullptr)
      throw Absent("the app's first screen leads to no field");
    device_->SetText({text, FocusedField()->text.size()});
    screen_ = device_->Capture(Detail::kHierarchy);
    if (FocusedField() == nullptr || FocusedField()->text != text)
      throw base::Error(fmt::format(
          "The field does not hold {}. Turn the keyboard's corrections off.",
          base::Quote(text)));
    return base::Quote(text);
  }

  void TryPostures() {
    for (const ui::WindowMode& mode : std::vector<ui::WindowMode>{
             {true, Pane::kTop, PaneSize::kHalf},
             {true, Pane::kTop, PaneSize::kSmall},
             {true, Pane::kBottom, PaneSize::kHalf},
             {.configuration = {.fold = ui::Fold::kClosed}},
             {.configuration = {.fold = ui::Fold::kOpen}},
             {.configuration = {.landscape = true}},
             {.configuration = {.font_scale = 1.3}},
             {.configuration = {.night = true}},
             {.configuration = {.locale = "de-DE"}}}) {
      Try(mode.name(), [&] {
        try {
          const device::Reach reach = device_->SetWindowMode(mode);
          if (reach != device::Reach::kReached)
            throw Absent(Explain(reach, mode));
        } catch (const base::Error& error) {
          if (base::Contains(error.what(), "from API"))
            throw Absent(error.what());
          throw;
        }
        return device_->is_emulated() ? "emulated by a size override" : "";
      });
    }
  }

  std::string LeavePostures() {
    device_->SetWindowMode({});
    const Rect now = device_->Capture(Detail::kHierarchy).task;
    if (now != screen_.task)
      throw base::Error(
          fmt::format("The window is {}x{}, and was {}x{}. Check the device's "
                      "size, fold and rotation.",
                      now.width(), now.height(), screen_.task.width(),
                      screen_.task.height()));
    return "the window is as it was";
  }

  void TryData() {
    Try("snapshot", [&] {
      if (target_.keeps_data) throw Absent("name an app with --app to try it");
      if (!device_->snapshots())
        throw Absent("the app is not debuggable, so tests reset and replay");
      if (!device_->snapshots()->Save(0) || !device_->snapshots()->Restore(0))
        throw base::Error(
            "`run-as` and `tar` did not copy the app's data. Tests reset and "
            "replay.");
      return "";
    });
  }

  std::string Restore() {
    const std::unique_ptr<device::Device> last = std::move(device_);
    last->Stop();
    return "";
  }

  device::Transcript transcript_;
  device::Target target_;
  base::Deadline deadline_{kBudget};
  std::unique_ptr<device::Device> device_;
  ui::Screen screen_;
  bool failed_ = false;
};

}  // namespace

int CheckDevice(const std::string& device, const std::string& app) {
  if (device == "hosted" && app.empty())
    throw base::Error(
        "Hosted Android has no app of its own. Name an APK with --app.");
  const int status = Checkup(device, app).Run();
  device::ReleaseHostedDevices();
  return status;
}

}  // namespace screenproof::cli
