#ifndef SCREENPROOF_POSTURE_H_
#define SCREENPROOF_POSTURE_H_

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "screenproof/export.h"

namespace screenproof {
namespace ui {
struct WindowMode;
}  // namespace ui

// The app's side of the divider. Side by side, kTop is the left pane.
enum class Pane { kTop, kBottom };

// The stops that the divider snaps to, by the room that they leave the app.
enum class PaneSize { kSmall, kHalf, kLarge };

// One or more ways to show the app's window. What a posture does not name stays
// as it is.
//
//   SplitScreen() | Landscape()       // Each in turn.
//   SplitScreen() & FontScale(1.5)    // Both at once.
//
// It prints well, so it can be a GoogleTest parameter:
//
//   INSTANTIATE_TEST_SUITE_P(All, Notes, ValuesIn(Foldable().Each()),
//                            PrintToStringParamName());
class SCREENPROOF_API Posture {
 public:
  // Use the functions below instead.
  explicit Posture(std::vector<ui::WindowMode> modes);
  Posture(const Posture& other);
  Posture& operator=(const Posture& other);
  ~Posture();

  // Letters, digits and underscores, such as "split_top_half".
  std::string name() const;
  const std::vector<ui::WindowMode>& modes() const { return modes_; }
  // A posture for each of its ways.
  std::vector<Posture> Each() const;

  Posture operator|(const Posture& other) const;
  // Every pair. Where both set the same thing, the right one wins.
  Posture operator&(const Posture& other) const;

  friend std::ostream& operator<<(std::ostream& out, const Posture& posture) {
    return out << posture.name();
  }

 private:
  std::vector<ui::WindowMode> modes_;
};

SCREENPROOF_API Posture FullScreen();

// Split-screen at each stop of the divider, beginning in the middle.
SCREENPROOF_API Posture SplitScreen(Pane pane = Pane::kTop);

// Split-screen at one stop.
SCREENPROOF_API Posture SplitScreen(Pane pane, PaneSize size);

// The states of a foldable. A device that does not fold takes the size of one,
// and the result says that it is emulated.
SCREENPROOF_API Posture Folded();
SCREENPROOF_API Posture HalfOpen();
SCREENPROOF_API Posture Unfolded();
// Unfolded, half open and folded again.
SCREENPROOF_API Posture Foldable();

SCREENPROOF_API Posture Landscape();
SCREENPROOF_API Posture Portrait();

// From 0.5 to 3. Android's settings offer 0.85 to 2.
SCREENPROOF_API Posture FontScale(double scale);

// The app's language, as a tag such as "de" or "pt-BR". It needs API 33.
SCREENPROOF_API Posture AppLocale(std::string_view tag);

SCREENPROOF_API Posture NightMode(bool on = true);

// With the on-screen keyboard up. A display check taps the screen's fields in
// turn: each must stay in sight, and a way to send its form in reach.
SCREENPROOF_API Posture WithKeyboard();

// A display of this size with its system bars, from 160 to 1600 dp a side.
SCREENPROOF_API Posture WindowSize(int width_dp, int height_dp);

}  // namespace screenproof

#endif  // SCREENPROOF_POSTURE_H_
