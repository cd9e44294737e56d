#ifndef SCREENPROOF_DEVICE_ADB_ADB_DEVICE_H_
#define SCREENPROOF_DEVICE_ADB_ADB_DEVICE_H_

#include <memory>
#include <optional>
#include <string>

#include "device/adb/client.h"
#include "device/adb/configuration.h"
#include "device/adb/split_screen.h"
#include "device/apk.h"
#include "device/device.h"
#include "device/string_constants.h"

namespace screenproof::device {

// The one Android driver: for phones, emulators and hosted Android alike.
class AdbDevice : public Device {
 public:
  // `lease` is kept for as long as the device is in use. With `plain`, only
  // what every phone has is used.
  AdbDevice(AdbClient adb, const std::string& serial, const Apk& apk,
            std::shared_ptr<void> lease, bool plain);
  ~AdbDevice() override;

  std::string name() const override { return name_; }
  std::string package() const override { return package_; }
  bool has_virtual_time() const override { return extended_; }

  void Start(const Launch& launch) override;
  void Stop() override;
  void Reset() override;
  bool SaveData() override;
  void RestoreData() override;
  bool IsConstant(std::string_view text) override;
  void PushFile(std::string_view bytes, const std::string& path) override;
  ui::Screen Capture(Detail detail) override;
  void Touch(const Gesture& gesture) override;
  void Press(Key key) override;
  void SetText(const std::string& text, size_t old_length) override;
  void Wait(base::Millis time) override;
  Reach SetWindowMode(const ui::WindowMode& mode) override;
  bool is_emulated() const override { return configuration_.is_emulated(); }
  std::optional<Incident> TakeIncident() override;

 private:
  // Throws unless the command exits with 0.
  std::string Run(const std::string& command) const;
  std::string FindLauncher() const;
  std::string Dump(Detail detail, bool split) const;
  ui::Image Screenshot() const;
  void ForgetIncidents();

  std::shared_ptr<void> lease_;
  AdbClient adb_;
  std::string package_;
  base::Path apk_path_;
  // Read at the first use.
  std::optional<StringConstants> constants_;
  int api_level_;
  SplitScreenDriver split_screen_;
  ConfigurationDriver configuration_;
  std::string name_;
  std::string launcher_;
  // The device's time from which its log is read.
  std::string log_start_;
  // What the log already held then; its clock has only whole seconds.
  std::string old_log_;
  bool hosted_ = false;
  bool extended_ = false;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_ADB_DEVICE_H_
