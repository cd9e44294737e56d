#include "device/adb/postures.h"

#include <algorithm>

namespace screenproof::device {

Reach Postures::Set(const ui::WindowMode& mode) {
  using Outcome = SplitScreenDriver::Outcome;
  const ui::WindowMode window{mode.split, mode.pane, mode.size};
  pane_is_emulated_ = false;
  // Full screen comes first and a split last, so that the app meets no mixture.
  if (!mode.split) split_screen_.Set(window);
  configuration_.Set(mode.configuration);
  const Outcome outcome =
      mode.split ? split_screen_.Set(window) : Outcome::kReached;
  if (outcome == Outcome::kNoSuchStop) return Reach::kNoSuchStop;
  if (outcome == Outcome::kNoRoute && configuration_.AwaitOrientation())
    EmulatePane(mode);
  return configuration_.AwaitOrientation() ? Reach::kReached
                                           : Reach::kOrientationLocked;
}

void Postures::EmulatePane(const ui::WindowMode& mode) {
  constexpr int kBaseDensity = 160;
  const DisplayState state = ReadWindows(shell_, api_level_);
  const int density = std::max(state.density, 1);
  ui::Configuration configuration = mode.configuration;
  configuration.landscape.reset();
  configuration.size =
      ui::PaneOf({state.display.width() * kBaseDensity / density,
                  state.display.height() * kBaseDensity / density},
                 mode.size);
  configuration_.Set(configuration);
  pane_is_emulated_ = true;
}

void Postures::Clear() {
  EndSplit();
  pane_is_emulated_ = false;
  configuration_.Set({});
}

}  // namespace screenproof::device
