#include "device/adb/journal.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "device/adb/scan.h"

namespace screenproof::device {
namespace {

constexpr const char* kFile = "/data/local/tmp/screenproof-undo";
constexpr const char* kHeading = "# screenproof undo, version 1\n";

}  // namespace

Journal::Journal(const Shell& shell) : shell_(shell) {
  const ShellResult stored = shell_.Run(fmt::format("cat {}", kFile));
  if (stored.status != 0 || stored.out.empty()) return;
  for (const std::string_view command : base::Lines(stored.out)) {
    if (!command.starts_with('#')) Execute(std::string(command));
  }
  Store();
}

Journal::~Journal() {
  try {
    for (const Entry& entry : entries_) Execute(entry.undo);
    if (!std::exchange(entries_, {}).empty()) Store();
  } catch (const std::exception&) {
    // The next test finds what is left to undo.
  }
}

void Journal::Execute(const std::string& command) const {
  if (command.starts_with(kConsole)) {
    shell_.TellEmulator(std::string(After(command, kConsole)));
  } else if (!command.empty()) {
    shell_.Run(command);
  }
}

void Journal::Store() const {
  if (entries_.empty()) {
    shell_.Run(fmt::format("rm -f {}", kFile));
    return;
  }
  std::string text = kHeading;
  for (const Entry& entry : entries_) text += entry.undo + "\n";
  shell_.Push(text, kFile);
}

void Journal::Remember(const std::string& what,
                       const std::function<std::string()>& undo) {
  if (std::ranges::count(entries_, what, &Entry::what) > 0) return;
  entries_.insert(entries_.begin(),
                  {what, base::ReplaceAll(undo(), "\n", " ")});
  Store();
}

bool Journal::Undo(const std::string& what) {
  const auto entry = std::ranges::find(entries_, what, &Entry::what);
  if (entry == entries_.end()) return false;
  Execute(entry->undo);
  entries_.erase(entry);
  Store();
  return true;
}

std::string UndoOfSetting(const std::string& setting,
                          const std::string& value) {
  // Our settings are numbers. Anything else is "null" or a complaint.
  if (value.empty() ||
      value.find_first_not_of("0123456789.") != std::string::npos)
    return value == "null" ? "settings delete " + setting : "true";
  return fmt::format("settings put {} {}", setting, value);
}

}  // namespace screenproof::device
