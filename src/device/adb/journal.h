// The commands that undo our changes to a device. Each is stored on the device
// before the change is made, so the next test undoes what a killed one left.

#ifndef SCREENPROOF_DEVICE_ADB_JOURNAL_H_
#define SCREENPROOF_DEVICE_ADB_JOURNAL_H_

#include <functional>
#include <string>
#include <vector>

#include "device/adb/shell.h"

namespace screenproof::device {

class Journal {
 public:
  // Begins a command that is for the emulator's console.
  static constexpr const char* kConsole = "emu ";

  // Undoes what the device's journal still holds.
  explicit Journal(const Shell& shell);
  Journal(const Journal&) = delete;
  // Undoes everything, the last change first.
  ~Journal();

  // Does nothing if that is changed already: the first state is what counts.
  void Remember(const std::string& what,
                const std::function<std::string()>& undo);
  // False if that was not changed.
  bool Undo(const std::string& what);

 private:
  struct Entry {
    std::string what;
    std::string undo;
  };

  void Execute(const std::string& command) const;
  void Store() const;

  const Shell& shell_;
  // The last change is first.
  std::vector<Entry> entries_;
};

// The command that gives a setting, such as "system font_scale", the value that
// `settings get` printed.
std::string UndoOfSetting(const std::string& setting, const std::string& value);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_JOURNAL_H_
