#ifndef SCREENPROOF_DEVICE_DEVICE_H_
#define SCREENPROOF_DEVICE_DEVICE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/deadline.h"
#include "base/error.h"
#include "device/system.h"
#include "ui/incident.h"
#include "ui/screen.h"
#include "ui/stored.h"
#include "ui/window_mode.h"

namespace screenproof::device {

struct Launch {
  // A deep link, or empty for the launcher's activity.
  std::string link;
  std::map<std::string, std::string> extras;
};

// One finger. With no distance it is a tap or a long press.
struct Gesture {
  int from_x = 0;
  int from_y = 0;
  int to_x = 0;
  int to_y = 0;
  base::Millis duration{0};
  // Stops before it lifts, so that a list does not fling.
  bool comes_to_rest = false;
  // Makes a tap a double tap.
  bool twice = false;
  // Rests for a long press before it moves, which picks a widget up.
  bool drags = false;
};

// The text that is to replace the focused field's.
struct Typing {
  std::string text;
  // At least as many characters as the field holds.
  size_t old_length = 0;
  // It must reach no log.
  bool secret = false;
};

enum class Key { kBack, kHome, kEnter, kMenu };

inline int KeyCodeOf(Key key) {
  constexpr int kAndroidCodes[] = {4, 3, 66, 82};
  return kAndroidCodes[static_cast<int>(key)];
}

// What the report should say about how a device did something.
struct Remark {
  std::string text;
  bool is_warning = false;
};
using Remarks = std::vector<Remark>;

// What a device is, and what it is like.
struct Traits {
  // For reports, such as "Hosted Android (API 35)".
  std::string name;
  std::string package;
  // A digest of the APK, or empty.
  std::string build = {};
  // The version that the APK shows to users, or empty.
  std::string version = {};
  // An action returns only once the app is idle, and waiting is free.
  bool has_virtual_time = false;
  // A step takes a fraction of a second, so budgets are short and lists are
  // read far.
  bool is_quick = false;
  // Threads interleave otherwise than on a phone, so a crash that does not
  // recur may be one that no user meets.
  bool may_cause_crashes = false;
  // The capture that follows an action is of the settled screen, and need not
  // be taken again before the next.
  bool settles_when_acting = false;
  // Its captures have toasts and the errors of fields.
  bool sees_messages = true;
};

// Keeps copies of the app's data, each under a number. A phone keeps only
// number 0.
class Snapshots {
 public:
  virtual ~Snapshots() = default;

  // Each stops the app. If restoring fails, the data is unknown.
  virtual bool Save(int number) = 0;
  virtual bool Restore(int number) = 0;
};

// What the app has done with the network since the test began.
struct Traffic {
  // Whether its data may have left the device. A device that cannot watch the
  // network says whether the app is allowed to use it.
  bool may_have_sent = true;
  // The hosts that it asked for and was kept from.
  std::vector<std::string> refused_hosts = {};
};

// How much of the app has run, and what its APK says that it has.
struct Coverage {
  // The methods of the app's own code, and a number for each that has run.
  size_t methods = 0;
  std::set<uint32_t> reached = {};
  std::vector<std::string> activities = {};
  // Those that have run, if only to start another.
  std::vector<std::string> started = {};
  // The titles of its menu items and preferences.
  std::vector<std::string> entries = {};
};

// What tells one build of an app from another.
struct BuildFacts {
  int64_t version = 0;
  std::string signer = {};
  // A digest for each class of the app's own code.
  std::map<std::string, std::string> classes = {};
};

// What the system takes from an app in the background when it needs the memory.
enum class Reclaimed { kActivities, kProcess };

// What came of asking for a posture.
enum class Reach { kReached, kNoSuchStop, kOrientationLocked };

// Why a posture was not reached, in words.
inline std::string Explain(Reach reach, const ui::WindowMode& mode) {
  return (reach == Reach::kNoSuchStop
              ? "this device's divider has no stop for "
              : "the app locks its orientation, and so does not take ") +
         mode.name();
}

// A device that one test holds, with the app under test installed on it. Its
// calls throw base::Error when the device or the connection fails.
class Device {
 public:
  // The last adds how each text was laid out and drawn, where the device can
  // tell.
  enum class Detail { kHierarchy, kWithPixels, kWithDrawing };

  virtual ~Device() = default;

  virtual Traits traits() const = 0;
  virtual Traffic ReadTraffic() = 0;
  // False if the app has no permission to use the network.
  virtual bool MayReachNetwork() { return true; }
  // Null or empty where the device cannot do these.
  virtual Snapshots* snapshots() { return nullptr; }
  virtual System* system() { return nullptr; }
  virtual std::optional<ui::Stored> ReadStorage() { return std::nullopt; }
  // If the app's own files hold a text, its resource name, which may be empty.
  virtual std::optional<std::string> LookUp(std::string_view /*text*/) {
    return std::nullopt;
  }

  // Whether a word is in any of its texts.
  virtual std::optional<bool> HasWord(const std::string& /*word*/) {
    return std::nullopt;
  }

  // Has each capture from the next launch on tell what the app's code has done.
  // False if the device cannot.
  virtual bool WatchCode() { return false; }
  virtual Coverage ReadCoverage() { return {}; }
  virtual BuildFacts ReadBuild() { return {}; }

  // Installs another APK of the app over its data. A reset brings the first
  // back.
  virtual void Upgrade(const std::string& /*apk*/) {
    throw base::Error(traits().name +
                      " cannot install over an app. Run this test on hosted "
                      "Android, or over adb.");
  }

  // Leaves the app by Home, and takes that from it. Its task and its saved
  // state stay. False if the device cannot.
  virtual bool Reclaim(Reclaimed /*what*/) { return false; }

  virtual void Start(const Launch& launch) = 0;
  virtual void Stop() = 0;
  // Stops the app, and removes its data and permissions.
  virtual void Reset() = 0;
  virtual void PushFile(std::string_view bytes, const std::string& path) = 0;

  // The app's window, or whatever has the focus in its place.
  virtual ui::Screen Capture(Detail detail) = 0;
  // The pixels alone, at this percentage of their size. Empty where that is no
  // quicker than a capture.
  virtual ui::Image Glimpse(int /*percent*/) { return {}; }
  virtual void Touch(const Gesture& gesture) = 0;
  virtual void Press(Key key) = 0;
  // Throws rather than type something else.
  virtual void SetText(const Typing& typing) = 0;
  // False if it was not showing.
  virtual bool HideKeyboard() = 0;
  virtual void Wait(base::Millis time) = 0;

  // Returns once the window reads back as asked. A reset undoes it, and so does
  // the device's destructor.
  virtual Reach SetWindowMode(const ui::WindowMode& mode) = 0;
  // Whether a size override stands in for the present posture.
  virtual bool is_emulated() const = 0;

  // The first incident since the last call or the last reset.
  virtual std::optional<ui::Incident> TakeIncident() = 0;
  Remarks TakeRemarks() { return std::exchange(remarks_, {}); }
  // What the test has cost so far, where that is worth telling.
  virtual std::string DescribeCost() const { return ""; }

 protected:
  Remarks& remarks() { return remarks_; }

 private:
  Remarks remarks_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_DEVICE_H_
