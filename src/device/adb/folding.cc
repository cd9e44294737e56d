#include "device/adb/folding.h"

#include <fmt/core.h>

#include <array>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/output.h"

namespace screenproof::device {
namespace {

constexpr const char* kByConsole = "posture";
constexpr const char* kByState = "device state";
constexpr const char* kQuery = "cmd device_state state";
// Folding may bring up the lock screen.
constexpr const char* kWake = "input keyevent 224; wm dismiss-keyguard";
// Android's names and Samsung's, in the order of ui::Fold. The console numbers
// them from 1.
constexpr std::array kStates = {
    std::pair{"name='CLOSED'", "name='CLOSE'"},
    std::pair{"name='HALF_OPENED'", "name='HALF_FOLDED'"},
    std::pair{"name='OPENED'", "name='OPEN'"}};

std::optional<int> StateIn(const std::string& said, size_t fold) {
  const std::optional<int> state = FindDeviceState(said, kStates[fold].first);
  return state ? state : FindDeviceState(said, kStates[fold].second);
}

bool AwaitState(const Shell& shell, int state) {
  return shell.Await([&] {
    return FindDeviceState(shell.Ask(kQuery), "Committed state") == state;
  });
}

bool SetPosture(const Shell& shell, Journal& journal, ui::Fold fold,
                int state) {
  journal.Remember(kByConsole, [&] {
    const std::string said = shell.Ask(kQuery);
    size_t now = 0;
    while (now + 1 < kStates.size() &&
           StateIn(said, now) != FindDeviceState(said, "Committed state"))
      ++now;
    return fmt::format("{}posture {}", Journal::kConsole, now + 1);
  });
  if (shell.TellEmulator(
          fmt::format("posture {}", static_cast<int>(fold) + 1)) &&
      AwaitState(shell, state))
    return true;
  journal.Undo(kByConsole);
  return false;
}

void SetState(const Shell& shell, Journal& journal, int state) {
  journal.Remember(kByState, [&] {
    const std::optional<int> held =
        FindDeviceState(shell.Ask(kQuery), "Override state");
    return fmt::format("{} {}", kQuery, held ? std::to_string(*held) : "reset");
  });
  shell.Run(fmt::format("{} {}", kQuery, state));
  if (!AwaitState(shell, state))
    throw base::Error(fmt::format(
        "The device did not take its state {}: it reads back {}. Unlock it, "
        "or use hosted Android.",
        state, base::Quote(shell.Ask(kQuery), 120)));
}

// Before API 31 there are no device states, and a fold forces a smaller size.
bool FoldOldEmulator(const Shell& shell, Journal& journal, bool closed) {
  const auto is_closed = [&] {
    const Overridable<ui::Size> size = ParseWmSize(shell.Ask("wm size"));
    return size.current != size.physical;
  };
  journal.Remember(kByConsole, [&] {
    return fmt::format("{}{}", Journal::kConsole,
                       is_closed() ? "fold" : "unfold");
  });
  return shell.TellEmulator(closed ? "fold" : "unfold") &&
         shell.Await([&] { return is_closed() == closed; });
}

}  // namespace

bool SetFold(const Shell& shell, Journal& journal, int api_level,
             ui::Fold fold) {
  const bool has_console = shell.TellEmulator("ping");
  const std::optional<int> state = StateIn(
      shell.Ask("cmd device_state print-states"), static_cast<size_t>(fold));
  if (state) {
    if (!has_console || !SetPosture(shell, journal, fold, *state))
      SetState(shell, journal, *state);
  } else if (!has_console || api_level > 30 || fold == ui::Fold::kHalfOpen ||
             !FoldOldEmulator(shell, journal, fold == ui::Fold::kClosed)) {
    UndoFold(shell, journal);
    return false;
  }
  shell.Run(kWake);
  return true;
}

void UndoFold(const Shell& shell, Journal& journal) {
  const bool by_state = journal.Undo(kByState);
  if (journal.Undo(kByConsole) || by_state) shell.Run(kWake);
}

}  // namespace screenproof::device
