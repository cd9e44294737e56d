#ifndef SCREENPROOF_REPLAY_REPLAYER_H_
#define SCREENPROOF_REPLAY_REPLAYER_H_

#include <functional>
#include <optional>
#include <utility>

#include "session/session.h"
#include "ui/judgement.h"
#include "ui/step.h"

namespace screenproof::replay {

// A recorded step does not fit the app any more.
class Diverged : public base::Error {
 public:
  using base::Error::Error;
};

// Takes recorded steps again: to rewind the app, to find a page again, and to
// see whether a crash recurs. Each step passes the guard as it did at first.
class Replayer {
 public:
  // `sign_in` runs after each reset.
  Replayer(session::Session& session, std::function<void()> sign_in)
      : session_(session), sign_in_(std::move(sign_in)) {}

  // Launches the app with empty data.
  void Begin() { Run({}); }
  bool is_signing_in() const { return signing_in_; }
  // From now on, signing in repeats the steps that the hook last took.
  void ReleaseSignIn() { sign_in_ = nullptr; }

  // From now on, a reset leads to this copy of the app's data, or for nothing
  // to no data.
  void SetOrigin(std::optional<int> copy) {
    if (std::exchange(origin_, copy) != copy) copy_ = {};
  }

  // Resets the app, and takes the steps. Throws Diverged if it cannot.
  void Run(const ui::Trace& steps, const ui::WindowMode& mode = {});
  // Waits for a step's widget, and takes the step.
  session::Taken Repeat(const ui::Moment& moment);
  // Whether the steps up to a position may be taken twice. What they sent to a
  // server, it would get again.
  bool CanRepeat(size_t position);

  // Brings back the app as it was at a position, and cuts the trace there. It
  // uses a copy of the app's data where that leads to the same screen. Where
  // the steps cannot be repeated, it only finds the screen again.
  void Rewind(size_t position);
  // The same, but the last page or dialog is opened in this posture.
  void RewindIn(const ui::WindowMode& mode, size_t position);
  // Opens a dialog again that a change of the window has closed, with no reset.
  // False if the app is not on the page that it was opened from.
  bool Reopen(size_t position);
  // Signs in by the steps that another run's hook has taken.
  void SignInAs(const Replayer& other) {
    sign_in_steps_ = other.sign_in_steps_;
  }
  // Returns whether the last rewind used a copy of the data, and makes the next
  // ones do without.
  bool DropCopy() { return std::exchange(copy_.screen, nullptr) != nullptr; }

  // Relaunches the app, and goes to a list by the shortest way that the trace
  // knows and that changes nothing. False if the list does not come back.
  bool RelaunchInto(const ui::Screen& list);
  // Leaves a detail page or a search by Back, or else by a relaunch, until the
  // list shows again, with the row `title` if it had that.
  bool GoBackTo(const ui::Screen& list, const std::string& title = "");

  // What a crash that has just ended the trace says about the app. It is an
  // error, unless the device may have caused it and it does not recur. It is
  // never a pass.
  ui::Judgement JudgeCrash(const ui::Incident& incident);

 private:
  struct Copy {
    size_t position = 0;
    int rewinds = 0;
    // Null unless the device holds a copy of the data that leads here.
    ui::ScreenPtr screen = nullptr;
    ui::WindowMode mode = {};
  };

  void SignIn();
  void SignInIfAsked();
  void RepeatOrThrow(const ui::Moment& moment);
  bool Holds(const ui::Effect& effect, const ui::Trace& steps);
  bool OpenRowNamedAs(const ui::Screen& list);
  bool SaveCopy(const ui::Trace& done);
  bool RestoreCopy(const ui::Trace& done);

  session::Session& session_;
  std::function<void()> sign_in_;
  ui::Trace sign_in_steps_;
  Copy copy_;
  std::optional<int> origin_;
  bool signing_in_ = false;
};

}  // namespace screenproof::replay

#endif  // SCREENPROOF_REPLAY_REPLAYER_H_
