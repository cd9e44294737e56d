#ifndef SCREENPROOF_APP_H_
#define SCREENPROOF_APP_H_

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "screenproof/export.h"
#include "screenproof/posture.h"
#include "screenproof/screen.h"
#include "screenproof/selector.h"
#include "screenproof/system.h"

namespace screenproof {
namespace check {
class AppRun;
}  // namespace check

// The line that called. Leave the argument out, and the compiler fills it in.
struct Caller {
  static Caller Here(const char* file = __builtin_FILE(),
                     int line = __builtin_LINE()) {
    return {file, line};
  }

  const char* file;
  int line;
};

// Text that is typed, and masked in every message, picture and prompt.
//
//   app().Type(Id("password"), Secret(std::getenv("TEST_PASSWORD")));
class Secret {
 public:
  explicit Secret(std::string value) : value_(std::move(value)) {}
  // A null pointer, as from an unset variable, makes typing it an error.
  explicit Secret(const char* value) : value_(value == nullptr ? "" : value) {}

  const std::string& Reveal() const { return value_; }

 private:
  std::string value_;
};

// A number from 0 that no other running test of this run has, and that is below
// N under `ctest -j N`. Use it to give each worker an account of its own.
SCREENPROOF_API int WorkerIndex();

// For Scroll, where the hidden content is. For Swipe, where the finger goes.
enum class Direction { kUp, kDown, kLeft, kRight };

// What a fixture says about its app. The environment overrides `app`, `device`
// and `loopback_only`; an empty `app` or `device` leaves what CMake set.
struct AppOptions {
  // The path of an APK, the name of an installed package, or a web app's URL.
  std::string app;
  // "hosted", "attached", serials with commas, or a WebDriver server's URL.
  std::string device;
  // String extras for every launch. A web app gets them in its URL's query.
  std::map<std::string, std::string> extras;
  // Limits the app's network to loopback. For hosted Android and a local
  // browser.
  bool loopback_only = false;
  // Says that nobody needs the app's data, even where it leaves the device, as
  // with a backend that each test starts for itself. Checks then repeat the
  // test's steps freely, and do not remove their items.
  bool disposable_data = false;
  // Files that are in place before the first launch, and after every reset: for
  // each path of the device, that of a file here. An app's own folder is
  // "/data/data/PACKAGE".
  std::map<std::string, std::string> seed_files = {};
  // Permissions that are denied from the first launch on. See
  // App::DenyPermission.
  std::vector<std::string> denied_permissions = {};
};

class PostureScope;

// The running app. Each action waits for its widget and then for the screen to
// settle. One that cannot be done reports the caller's line and ends the test.
class SCREENPROOF_API App {
 public:
  // Takes a device, installs the app, empties its data and launches it.
  // `sign_in` runs then, and after every later reset. AppTest does this.
  explicit App(const AppOptions& options,
               std::function<void(App&)> sign_in = {},
               Caller caller = Caller::Here());
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  // Calls CleanUp. Where that has to sign in again, it repeats the steps that
  // the hook last took, since the hook's owner may be gone.
  ~App();

  // Removes the items that checks made, if the app's data may outlive the test.
  // AppTest does this in TearDown.
  void CleanUp();

  void Tap(const Selector& widget, Caller caller = Caller::Here());
  void LongPress(const Selector& widget, Caller caller = Caller::Here());
  void DoubleTap(const Selector& widget, Caller caller = Caller::Here());
  // Replaces a field's text, and reads it back.
  void Type(const Selector& field, std::string_view text,
            Caller caller = Caller::Here());
  void Type(const Selector& field, const Secret& secret,
            Caller caller = Caller::Here());
  // The keyboard's action key.
  void PressEnter(Caller caller = Caller::Here());
  // The Menu key, which opens the options of an old app.
  void PressMenu(Caller caller = Caller::Here());
  // Scrolls the largest scrollable widget by most of its size.
  void Scroll(Direction direction, Caller caller = Caller::Here());
  // Scrolls down, then up, until the widget shows.
  void ScrollTo(const Selector& widget, Caller caller = Caller::Here());
  // Swipes across a widget, or across its row if it is in a list.
  void Swipe(const Selector& widget, Direction direction,
             Caller caller = Caller::Here());
  // Holds a widget, by the handle of its row if that has one, and moves it to
  // the place of another.
  void Drag(const Selector& widget, const Selector& destination,
            Caller caller = Caller::Here());
  // Taps a point of the display, in the pixels of Widget::bounds.
  void TapAt(int x, int y, Caller caller = Caller::Here());
  // Closes the keyboard first if it is open, so that Back reaches the app.
  void Back(Caller caller = Caller::Here());
  void Home(Caller caller = Caller::Here());
  // Returns to the app after Home, as its launcher icon does.
  void Resume(Caller caller = Caller::Here());
  // Ends the process and launches the app again. Its data stays.
  void Relaunch(Caller caller = Caller::Here());
  // Presses Home, has the system end the process, and returns. The app gets its
  // task and its saved state back.
  void KillInBackground(Caller caller = Caller::Here());
  // The same, but the process lives on and only its activities end, as with
  // "Don't keep activities". For hosted Android.
  void DestroyInBackground(Caller caller = Caller::Here());
  // Lets time pass, up to a year. Alarms and jobs that fall due run. Other
  // devices than hosted Android really wait, for at most a minute.
  void AdvanceClock(std::chrono::seconds time, Caller caller = Caller::Here());

  // Opens a deep link in the app.
  void OpenLink(std::string_view uri, Caller caller = Caller::Here());
  // Copies a file of at most 256 MiB, to a path such as "/sdcard/a.txt".
  void PushFile(std::string_view local_path, std::string_view device_path,
                Caller caller = Caller::Here());

  // The bytes of a file of the device.
  std::string PullFile(std::string_view device_path,
                       Caller caller = Caller::Here());
  // Installs another build over the app's data, and launches it.
  void Upgrade(std::string_view apk, Caller caller = Caller::Here());

  // The system around the app. docs/system.md says which device can do what;
  // elsewhere the test is inconclusive.

  // What the app has asked of other apps, the oldest first. A chooser counts as
  // what it offers.
  std::vector<Intent> sent_intents(Caller caller = Caller::Here());
  // Starts the activity of the app that takes the intent.
  void SendIntent(const Intent& intent, Caller caller = Caller::Here());
  void ShareText(std::string_view text, Caller caller = Caller::Here());
  // Answers the file picker or the camera that the app has opened, with a path
  // under "/sdcard": a file to open, a document to create, or a folder. With no
  // path it takes one that suits: a picture, or the document that was last
  // created.
  void Answer(std::string_view device_path = "",
              Caller caller = Caller::Here());
  // The same with a copy of a file of this machine.
  void AnswerWithFile(std::string_view local_path,
                      Caller caller = Caller::Here());
  // Leaves the other app with no answer.
  void CancelIntent(Caller caller = Caller::Here());

  // Each takes a name such as "CAMERA", or a special permission such as
  // "SCHEDULE_EXACT_ALARM". Unless a test says otherwise, the app gets what it
  // asks for. After Deny it is refused, and after Revoke it has to ask again.
  // Both leave the app and return, and end its process if it held the
  // permission, as Android does.
  void GrantPermission(std::string_view name, Caller caller = Caller::Here());
  void RevokePermission(std::string_view name, Caller caller = Caller::Here());
  void DenyPermission(std::string_view name, Caller caller = Caller::Here());

  // An alarm whose time of day has then passed fires.
  void SetClock(std::chrono::system_clock::time_point time,
                Caller caller = Caller::Here());
  // Takes a name such as "Europe/Berlin".
  void SetTimeZone(std::string_view zone, Caller caller = Caller::Here());
  std::vector<Notification> notifications(Caller caller = Caller::Here());
  // Taps the notification whose title or text contains `part`, or its button
  // with the label `action`.
  void TapNotification(std::string_view part, std::string_view action = "",
                       Caller caller = Caller::Here());

  void GoOffline(Caller caller = Caller::Here());
  void GoOnline(Caller caller = Caller::Here());

  // Returns the toast that contains `part`, and that has shown since the last
  // action began.
  std::string WaitForToast(std::string_view part,
                           Caller caller = Caller::Here());
  // Lets the app's time pass until a condition holds. False if it never does.
  bool WaitUntil(const std::function<bool()>& condition,
                 std::chrono::seconds time = std::chrono::seconds(10),
                 Caller caller = Caller::Here());

  // Each waits for up to ten seconds, and longer while the app shows progress.
  Widget WaitFor(const Selector& widget, Caller caller = Caller::Here());
  void WaitUntilGone(const Selector& widget, Caller caller = Caller::Here());

  // Keeps the app in a posture until the scope ends. Of several, it takes
  // the first. Checks in the scope add their postures to this one.
  //
  //   const PostureScope split = app().Hold(SplitScreen());
  [[nodiscard]] PostureScope Hold(const Posture& posture,
                                  Caller caller = Caller::Here());

  // The screen now. Its picture goes into the report.
  Screen screen(Caller caller = Caller::Here());

  // Every row of the screen's main list, or of the chosen list, scrolled from
  // end to end. A screen with no list is an error.
  std::vector<Row> rows(Caller caller = Caller::Here());
  std::vector<Row> rows(const Selector& list, Caller caller = Caller::Here());

  // For the library's own use.
  check::AppRun& run() { return *run_; }

 private:
  std::unique_ptr<check::AppRun> run_;
};

// Brings back the earlier posture when it goes out of scope.
class SCREENPROOF_API PostureScope {
 public:
  PostureScope(const PostureScope&) = delete;
  PostureScope& operator=(const PostureScope&) = delete;
  ~PostureScope();

 private:
  friend class App;
  explicit PostureScope(std::function<void()> undo) : undo_(std::move(undo)) {}

  std::function<void()> undo_;
};

}  // namespace screenproof

#endif  // SCREENPROOF_APP_H_
