#ifndef SCREENPROOF_SESSION_SESSION_H_
#define SCREENPROOF_SESSION_SESSION_H_

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "device/device.h"
#include "session/evidence.h"
#include "ui/action.h"
#include "ui/query.h"

namespace screenproof::session {

// The app crashed or stopped responding. That is the app's failure.
class AppDied : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The app needs something that hosted Android lacks. That is nobody's failure.
class HostLimit : public base::Error {
 public:
  using base::Error::Error;
};

// One thing that was done to the app.
struct Event {
  // An action, or else a "relaunch", "resume", "link" or "posture".
  std::optional<ui::Action> action;
  std::string kind = {};
  ui::WindowMode mode = {};
  ui::ScreenPtr before = nullptr;
};

// The running app. It looks, acts and waits, gets system dialogs and the
// keyboard out of the way, and remembers what was done so that it can be done
// again. Any call may throw base::Error or AppDied.
class Session {
 public:
  using Detail = device::Device::Detail;
  using Condition = std::function<bool(const ui::ScreenPtr&)>;

  Session(std::unique_ptr<device::Device> device,
          std::map<std::string, std::string> extras,
          std::shared_ptr<Evidence> evidence);
  ~Session();

  // Launches the app with empty data. `sign_in` runs then, and at each Rewind.
  void Begin(std::function<void()> sign_in);

  // Gives the evidence what was done, and runs what AtEnd was given.
  void End();
  // Adds a task for the test's end. It must not throw.
  void AtEnd(std::function<void()> task) {
    last_tasks_.push_back(std::move(task));
  }

  // Whether the sign-in hook is running, and whether it did anything or the app
  // is a web app: then its data may outlive a reset.
  bool is_signing_in() const { return signing_in_; }
  bool is_signed_in() const { return signed_in_; }

  const device::Device& device() const { return *device_; }
  Evidence& evidence() { return *evidence_; }

  // The last capture.
  const ui::ScreenPtr& screen() const { return screen_; }
  // Captures a screen that has stopped changing.
  ui::ScreenPtr Look(Detail detail = Detail::kHierarchy);
  // The same, but a web page that has settled only now is not read again.
  void LookUnlessFresh();
  bool IsInApp() const;
  // Like a fingerprint, but a ticking clock is no change.
  static std::string Layout(const ui::Screen& screen);
  // Looks until the condition holds or the time is up. A progress indicator
  // extends the time, up to four times over.
  bool Await(base::Millis time, const Condition& condition);
  // Waits up to half a minute while the app shows more progress indicators or
  // has more open requests than on an earlier screen. False if it still does.
  bool AwaitBackend(const ui::Screen& earlier);
  void Pause(base::Millis time);

  // From now on, captures show these widgets and their controls as disabled.
  void Forbid(std::vector<ui::Query> widgets) {
    forbidden_ = std::move(widgets);
  }
  void TakePixelsAlways(bool always) { always_pixels_ = always; }
  // From now on, captures tell the APK's own texts from data.
  void MarkConstants() { marks_constants_ = true; }
  bool IsConstant(std::string_view text) { return device_->IsConstant(text); }

  void ScrollToTop();
  // The screen at each scroll position of a list, from its top to its end or to
  // where `enough` holds. Without a list, the main one is taken.
  std::vector<ui::ScreenPtr> Scan(const Condition& enough = {},
                                  const ui::Node* list = nullptr);

  // Performs an action that was chosen on the last capture, and looks again.
  // For typing, it returns what the field then holds, if a field took the
  // focus.
  std::optional<std::string> Perform(const ui::Action& action,
                                     Detail detail = Detail::kHierarchy);
  // The same action on the last capture, if its widget is there.
  std::optional<ui::Action> Relocate(const ui::Action& action) const;
  void HideKeyboard();
  void Relaunch();
  // A web app may forget its user at a reload.
  void SignInIfAsked();
  // Launches without stopping: the app comes back as it was, or opens the link.
  void Open(const std::string& link = "");
  void PushFile(const std::string& bytes, const std::string& path);

  const ui::WindowMode& window_mode() const { return mode_; }
  // See Device::SetWindowMode. In a gate, an emulated posture is an Error.
  device::Reach SetWindowMode(const ui::WindowMode& mode);
  bool is_emulated() const { return device_->is_emulated(); }

  // How much has been done since the launch, and the actions among it.
  size_t position() const { return log_.size(); }
  std::vector<ui::Action> Actions(size_t start = 0) const;
  std::vector<Event> Events(size_t start = 0) const;
  // Says that what was done from a position on made an item.
  void NoteCreation(size_t start, const std::string& title);
  // Brings back the app as it was at a position: from a copy of its data where
  // that leads to the same screen, or else by a reset and doing everything
  // again.
  void Rewind(size_t position);
  // The same, but the last page or dialog is opened in this posture.
  void RewindIn(const ui::WindowMode& mode, size_t position);
  // Takes what has left the app as it was out of the record.
  void ForgetSince(size_t position) { log_.resize(position); }

  // Returns whether the last rewind used a copy of the data, and makes the next
  // ones do without.
  bool DropCheckpoint() {
    return std::exchange(checkpoint_.screen, nullptr) != nullptr;
  }

  const std::vector<std::string>& typed() const { return typed_; }
  // From now on this text is masked in every capture.
  void AddSecret(const std::string& secret) { secrets_.push_back(secret); }
  std::string Mask(std::string text) const;

 private:
  // An action, or else something that `redo` does again.
  struct Entry {
    std::optional<ui::Action> action;
    std::function<void()> redo;
    // The title of the item that it helped to make.
    std::string creates = {};
    // What `redo` stands for, if it is a part of the app's story.
    Event event = {};
  };

  struct Checkpoint {
    size_t position = 0;
    int rewinds = 0;
    // Null unless the device holds a copy of the data that leads here.
    ui::ScreenPtr screen = nullptr;
    ui::WindowMode mode = {};
  };

  ui::Screen CaptureMasked(Detail detail);
  void RecordRemarks();
  void ThrowIfDied();
  bool DismissSystemDialog();
  std::optional<std::string> Type(const ui::Action& action);
  void StartAndLook(const std::string& link);
  void Background();
  void SignIn();
  bool SaveCheckpoint(const std::vector<Entry>& done);
  bool RestoreCheckpoint(const std::vector<Entry>& done);
  void Redo(const std::vector<Entry>& done);
  bool ListsRow(const std::string& title);
  void Replay(const ui::Action& action);

  std::unique_ptr<device::Device> device_;
  std::map<std::string, std::string> extras_;
  std::shared_ptr<Evidence> evidence_;
  std::function<void()> sign_in_;
  ui::ScreenPtr screen_;
  base::Deadline fresh_{base::Millis(0)};
  ui::WindowMode mode_;
  // Set while RewindIn does the last steps in its posture.
  bool pinned_ = false;
  std::vector<Entry> log_;
  std::vector<std::string> typed_;
  std::vector<std::string> secrets_;
  std::vector<std::function<void()>> last_tasks_;
  Checkpoint checkpoint_;
  std::optional<ui::Action> first_sign_in_step_;
  bool signing_in_ = false;
  bool signed_in_ = false;
  bool marks_constants_ = false;
  bool always_pixels_ = false;
  std::vector<ui::Query> forbidden_;
};

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_SESSION_H_
