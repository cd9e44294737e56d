#ifndef SCREENPROOF_SESSION_SESSION_H_
#define SCREENPROOF_SESSION_SESSION_H_

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/deadline.h"
#include "base/error.h"
#include "device/device.h"
#include "session/evidence.h"
#include "session/guard.h"
#include "ui/step.h"

namespace screenproof::session {

// The app crashed or stopped responding. The trace's last moment has the same
// incident.
class AppDied : public std::runtime_error {
 public:
  explicit AppDied(ui::Incident how)
      : std::runtime_error(how.ToString()),
        incident_(std::make_shared<const ui::Incident>(std::move(how))) {}

  const ui::Incident& incident() const { return *incident_; }

 private:
  std::shared_ptr<const ui::Incident> incident_;
};

// The app needs something that hosted Android lacks. That is nobody's failure.
class HostLimit : public base::Error {
 public:
  using base::Error::Error;
};

// What came of asking for a step.
struct Taken {
  enum class State { kDone, kNotFound, kRefused };

  State state = State::kDone;
  // Why the guard refused it, or why the device did not take a posture.
  std::string why = {};

  explicit operator bool() const { return state == State::kDone; }
};

// How long a backend or a progress indicator is given.
constexpr base::Millis kBackendTime{30'000};

// The running app. It takes one step at a time, safely: it finds the step's
// widget, asks the guard, acts, looks, and adds a moment to the trace. Any call
// may throw base::Error or AppDied.
class Session {
 public:
  using Detail = device::Device::Detail;
  using Condition = std::function<bool(const ui::ScreenPtr&)>;

  struct Options {
    std::map<std::string, std::string> extras = {};
    // The test's word that nobody needs the app's data, wherever it is kept.
    bool data_is_disposable = false;
    // Before each clean start: the bytes for paths of the device, and the
    // permissions to deny.
    std::map<std::string, std::shared_ptr<const std::string>> seed_files = {};
    std::vector<std::string> denied_permissions = {};
  };

  Session(std::unique_ptr<device::Device> device, Options options,
          std::shared_ptr<Evidence> evidence);
  ~Session();

  const device::Traits& traits() const { return traits_; }
  // For what it can tell. Acting on it would go past the guard and the trace.
  device::Device& device() { return *device_; }
  // Throws Error if the device has none.
  device::System& system();
  const Options& options() const { return options_; }
  Evidence& evidence() { return *evidence_; }

  // Whether the app's data may outlive a reset, since the test has signed in or
  // the data may have left the device.
  bool DataLasts();
  // The hosts that the app has asked for in vain, as far as the device can say.
  std::vector<std::string> RefusedHosts();
  // Whether the system has ever asked something, such as for a permission.
  bool has_met_system_dialog() const { return has_met_system_dialog_; }
  void NoteSignIn() { signed_in_ = true; }

  Taken Do(const ui::Step& step, const ui::WarrantPtr& warrant,
           Detail detail = Detail::kHierarchy);
  // The same for a widget of the last capture, or for a key.
  Taken Do(ui::Step::Kind kind, const ui::Node* widget,
           const ui::WarrantPtr& warrant);
  // What the guard would say on the last capture.
  Guard GuardFor(const ui::WarrantPtr& warrant);

  // Launches the app with no data, or with the device's copy of it, in a mode
  // that is no split. The trace begins anew. False if the copy is gone.
  void StartClean(const ui::WindowMode& mode = {});
  bool StartFromCopy(const ui::WindowMode& mode, int number = 0);
  // Stops the app, and has the device copy its data.
  bool SaveCopy();
  // Has the next relaunch make a copy with this number, while the app is
  // stopped.
  void CopyAtRelaunch(int number) { due_copy_ = number; }

  const ui::Trace& trace() const { return trace_; }
  size_t position() const { return trace_.size(); }
  ui::Trace TraceSince(size_t position) const;
  // For a caller that knows the app to be as these steps would leave it.
  void SetTrace(ui::Trace trace) { trace_ = std::move(trace); }
  void ForgetSince(size_t position) { trace_.resize(position); }
  // Says what the steps from a position on have done to the list.
  void NoteEffect(size_t position, const ui::Effect& effect);
  // All that was typed, also before a reset.
  const std::vector<std::string>& typed() const { return typed_; }
  // The toasts since the last step began.
  const std::vector<std::string>& toasts() const { return toasts_; }
  const ui::WindowMode& window_mode() const { return mode_; }

  // The last capture.
  const ui::ScreenPtr& screen() const { return screen_; }
  // Captures a screen that has stopped changing.
  ui::ScreenPtr Look(Detail detail = Detail::kHierarchy);
  // The same, unless the device has only just done that.
  void LookUnlessFresh();
  // A capture with pixels, of which the trace keeps only the widgets.
  ui::ScreenPtr Photograph();
  void TakePixelsAlways(bool always) { always_pixels_ = always; }
  // Whether each step keeps a small picture for the report, as it does at
  // first.
  void SetFilming(bool films) { films_ = films; }
  bool IsInApp() const;
  void HideKeyboard();

  // Looks until the condition holds or so much of the app's time has passed.
  bool Await(base::Millis time, const Condition& condition);
  // Whether the app shows more progress or has more open requests than on an
  // earlier screen.
  bool IsBusierThan(const ui::Screen& earlier) const;
  // Waits while it does. False if it still does after kBackendTime.
  bool AwaitBackend(const ui::Screen& earlier);
  // The same for a screen that has just come. A bar or a connection that has
  // outlasted this once is a part of the page, and is not waited for again.
  bool AwaitLoaded();
  void Pause(base::Millis time);

 private:
  // Acting, in session.cc.
  Taken Act(const ui::Step& step, const ui::Node* widget);
  void Touch(ui::Step::Kind kind, const ui::Screen& screen,
             const ui::Node& widget);
  std::optional<std::string> Type(const ui::Target& target,
                                  const ui::Screen& screen,
                                  const ui::Node& widget,
                                  const std::string& text);
  std::optional<std::string> TypeOnKeypad(const ui::Screen& screen,
                                          const ui::Node& display,
                                          const std::string& text);
  Taken SetPosture(const ui::WindowMode& mode);
  Taken Reclaim(device::Reclaimed what);
  void LetPass(std::chrono::seconds time);
  void Start(const std::string& link);
  void Background();

  // In system_steps.cc.
  Taken ActOnSystem(const ui::Step& step);
  Taken TapNotification(const std::string& part, const std::string& action);

  // Looking, in looking.cc.
  ui::Screen Capture(Detail detail);
  std::string Film(const ui::Node* widget);
  void MarkRestless(ui::Screen& screen);
  void Listen();
  void ThrowIfDied();
  bool DismissSystemDialog();
  bool ClearKeyboard(bool& has_tried);
  void RecordRemarks();

  std::unique_ptr<device::Device> device_;
  device::Traits traits_;
  Options options_;
  std::shared_ptr<Evidence> evidence_;
  ui::Trace trace_;
  ui::ScreenPtr screen_;
  base::Deadline fresh_{base::Millis(0)};
  ui::WindowMode mode_;
  std::vector<std::string> typed_;
  std::vector<std::string> toasts_;
  // How often each kind of text has changed with no step before it.
  std::map<std::string, int> unprompted_changes_;
  // By activity, how it looks when it will load no more.
  std::map<std::string, ui::ScreenPtr> resting_;
  std::optional<int> due_copy_;
  bool is_typing_ = false;
  bool acted_since_look_ = true;
  bool signed_in_ = false;
  bool has_met_system_dialog_ = false;
  bool has_sent_ = false;
  bool always_pixels_ = false;
  bool films_ = true;
};

// The warrants of a test's own line, and of a check that only looks.
const ui::WarrantPtr& ByTest();
const ui::WarrantPtr& ToLook();

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_SESSION_H_
