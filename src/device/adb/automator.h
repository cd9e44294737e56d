// Appium's UiAutomator2 server, spoken to through adb with no Appium between.
// It stays connected, so it reads a screen quickly, also one that keeps moving,
// and it types any text.

#ifndef SCREENPROOF_DEVICE_ADB_AUTOMATOR_H_
#define SCREENPROOF_DEVICE_ADB_AUTOMATOR_H_

#include <optional>
#include <string>

#include "base/files.h"
#include "device/adb/client.h"
#include "device/adb/journal.h"
#include "device/webdriver/wire.h"

namespace screenproof::device {

struct AutomatorApks {
  base::Path server;
  base::Path runner;

  // In this folder, or in its `apks`.
  static std::optional<AutomatorApks> In(const base::Path& folder);
  // Those that SCREENPROOF_UIAUTOMATOR2 names, or else that were remembered.
  // Throws Error if the variable names a folder without them.
  static std::optional<AutomatorApks> Configured();
  // Looks where Appium and npm install them, and remembers what it finds.
  static std::optional<AutomatorApks> Discover();
};

class Automator {
 public:
  // Whether someone's server is running on the device.
  static bool Answers(const AdbClient& adb);

  // Installs and starts the server. Throws Error if it does not come up.
  Automator(const AdbClient& adb, Journal& journal, const AutomatorApks& apks,
            int api_level);
  ~Automator();

  // The active window's hierarchy.
  std::string Source() const;
  // Replaces the focused field's text. False if there is none that takes it.
  // The server writes the text into the device's log.
  bool SetText(const std::string& text) const;

 private:
  void Start(int api_level);

  const AdbClient& adb_;
  Journal& journal_;
  Wire wire_;
  // The server lives for as long as this command does.
  std::optional<base::Socket> instrumentation_;
  std::string session_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_AUTOMATOR_H_
