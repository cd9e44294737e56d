#ifndef SCREENPROOF_DEVICE_ADB_ADB_DEVICE_H_
#define SCREENPROOF_DEVICE_ADB_ADB_DEVICE_H_

#include <memory>
#include <optional>
#include <string>

#include "device/adb/client.h"
#include "device/adb/incidents.h"
#include "device/adb/installed_app.h"
#include "device/adb/journal.h"
#include "device/adb/postures.h"
#include "device/adb/screen_reader.h"
#include "device/adb/shell_system.h"
#include "device/adb/snapshot.h"
#include "device/apk.h"
#include "device/device.h"
#include "device/string_constants.h"

namespace screenproof::device {

// The one adb driver: for phones, emulators and hosted Android alike.
class AdbDevice : public Device, private Snapshots {
 public:
  struct Options {
    // Use only what every phone has.
    bool plain = false;
    // The app is somebody's, and its data must stay: Reset is an Error.
    bool keeps_data = false;
    // What a hosted app reaches although it is limited to loopback.
    std::vector<std::string> allowed_hosts = {};
  };

  // `lease` is kept for as long as the device is in use.
  AdbDevice(AdbClient adb, const Apk& apk, std::shared_ptr<void> lease,
            Options options);

  Traits traits() const override;
  Traffic ReadTraffic() override;
  bool MayReachNetwork() override;
  std::optional<bool> HasWord(const std::string& word) override {
    return constants_.HasWord(word);
  }
  Snapshots* snapshots() override {
    return extended_ || snapshot_.IsPossible() ? this : nullptr;
  }
  std::optional<ui::Stored> ReadStorage() override;
  std::optional<std::string> LookUp(std::string_view text) override {
    return constants_.Find(text);
  }

  System* system() override { return &system_; }
  BuildFacts ReadBuild() override;
  void Upgrade(const std::string& apk) override;
  bool WatchCode() override;
  Coverage ReadCoverage() override;
  bool Reclaim(Reclaimed what) override;
  void Start(const Launch& launch) override;
  void Stop() override;
  void Reset() override;
  void PushFile(std::string_view bytes, const std::string& path) override;
  ui::Screen Capture(Detail detail) override;
  ui::Image Glimpse(int percent) override;
  void Touch(const Gesture& gesture) override;
  void Press(Key key) override;
  void SetText(const Typing& typing) override;
  bool HideKeyboard() override;
  void Wait(base::Millis time) override;
  Reach SetWindowMode(const ui::WindowMode& mode) override;
  bool is_emulated() const override { return postures_.is_emulated(); }
  std::optional<ui::Incident> TakeIncident() override;
  std::string DescribeCost() const override;

 private:
  struct Facts {
    std::string name;
    int api_level = 0;
    bool hosted = false;
    bool emulator = false;
  };

  bool Save(int number) override;
  bool Restore(int number) override;

  const std::string& name() const { return facts_.name; }
  static Facts ReadFacts(const AdbClient& adb);
  InstalledApp Prepare(const Apk& apk) const;
  void Replace(const Apk& apk);
  void RequireUnlocked();
  void Quieten();
  // Throws unless the command exits with 0.
  std::string Run(const std::string& command);
  void Input(const std::string& command);
  void AllowForAutomation(ScreenReader::Reading& reading);

  std::shared_ptr<void> lease_;
  AdbClient adb_;
  Options options_;
  Facts facts_;
  bool extended_;
  Journal journal_;
  InstalledApp app_;
  Postures postures_;
  IncidentLog log_;
  Snapshot snapshot_;
  ScreenReader reader_;
  StringConstants constants_;
  ShellSystem system_;
  // The APK that a reset brings back, and whether another is installed now.
  base::Path first_apk_;
  bool is_upgraded_ = false;
  // The last reading, until something is done. It serves once more for its log,
  // and once more to get its pixels.
  std::optional<ScreenReader::Reading> last_;
  std::optional<std::string> last_log_;
  base::Deadline last_is_stale_{base::Millis(0)};
  std::optional<bool> has_internet_;
  std::string build_;
  std::string version_;
  int inputs_ = 0;
  // The last toast, and how many inputs had been made when it came.
  std::string toast_;
  int inputs_at_toast_ = 0;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_ADB_DEVICE_H_
