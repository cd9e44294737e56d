#ifndef SCREENPROOF_DEVICE_ADB_SHELL_SYSTEM_H_
#define SCREENPROOF_DEVICE_ADB_SHELL_SYSTEM_H_

#include <string>
#include <utility>

#include "device/adb/installed_app.h"
#include "device/adb/journal.h"
#include "device/system.h"

namespace screenproof::device {

// The system by the platform's own commands, and by hosted Android's where a
// phone has none. On a phone, the journal undoes each change.
class ShellSystem : public System {
 public:
  enum class Kind { kPhone, kPlainHosted, kHosted };

  // A phone that is reached over its network would be lost by going offline.
  ShellSystem(const Shell& shell, Journal& journal, const InstalledApp& app,
              Kind kind, bool is_wireless, std::function<void()> on_change)
      : shell_(shell),
        journal_(journal),
        app_(app),
        kind_(kind),
        is_wireless_(is_wireless),
        on_change_(std::move(on_change)) {}

  std::vector<Intent> SentIntents() override;
  void Send(const Intent& intent) override;
  bool Answer(const std::string& path) override;
  void SetPermission(const std::string& name, Permit permit) override;
  void SetClock(std::chrono::seconds since_epoch) override;
  void SetTimeZone(const std::string& zone) override;
  void SetOnline(bool online) override;
  std::vector<Notification> Notifications() override;
  bool TapNotification(size_t position, int action) override;
  std::string PullFile(const std::string& path) override;

  // Into the app's own folder too, where the app is debuggable.
  void PushFile(std::string_view bytes, const std::string& path);
  // Undoes what a test has changed.
  void Reset();

 private:
  // Throws Error, which names `what`, unless the command succeeds.
  std::string Do(const std::string& command, const std::string& what);
  void Require(bool is_able, const std::string& what) const;
  void UndoAtReset(const std::string& what,
                   const std::function<std::string()>& undo);
  bool NeedsRunAs(const std::string& path) const;

  const Shell& shell_;
  Journal& journal_;
  const InstalledApp& app_;
  Kind kind_;
  bool is_wireless_;
  std::function<void()> on_change_;
  std::vector<std::string> changed_;
};

// A package's notifications in `dumpsys notification --noredact`.
std::vector<Notification> ParseNotifications(std::string_view dump,
                                             std::string_view package);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_SHELL_SYSTEM_H_
