#ifndef SCREENPROOF_DEVICE_DEVICE_H_
#define SCREENPROOF_DEVICE_DEVICE_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/deadline.h"
#include "ui/screen.h"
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

// How the app's process ended or hung.
struct Incident {
  enum class Kind { kCrash, kNotResponding, kHostLimit };

  Kind kind = Kind::kCrash;
  std::string summary;
  std::string log;
};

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
  enum class Detail { kHierarchy, kWithPixels };

  virtual ~Device() = default;

  // For reports, such as "Hosted Android (API 35)".
  virtual std::string name() const = 0;
  virtual std::string package() const = 0;
  // Whether an action returns only once the app is idle, and waiting is free.
  virtual bool has_virtual_time() const = 0;
  // Whether the app's data may outlive a reset, even with no account.
  virtual bool has_server_data() const { return false; }

  virtual void Start(const Launch& launch) = 0;
  virtual void Stop() = 0;
  // Stops the app, and removes its data and permissions.
  virtual void Reset() = 0;
  virtual bool CanSaveData() = 0;
  // Stops the app, and keeps a copy of its data. False if that failed.
  virtual bool SaveData() = 0;
  // Stops the app, and brings back the last copy. False if there is none any
  // more; the data is then unknown.
  virtual bool RestoreData() = 0;
  // Whether the app's own files hold a text. False where they are not at hand.
  virtual bool IsConstant(std::string_view text) = 0;
  virtual void PushFile(std::string_view bytes, const std::string& path) = 0;

  // The app's window, or whatever has the focus in its place.
  virtual ui::Screen Capture(Detail detail) = 0;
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
  virtual std::optional<Incident> TakeIncident() = 0;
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
