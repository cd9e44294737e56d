#ifndef SCREENPROOF_POSTURE_H_
#define SCREENPROOF_POSTURE_H_

#include <ostream>
#include <string>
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

// One or more ways to show the app's window. It prints well, so it can be a
// GoogleTest parameter.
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

}  // namespace screenproof

#endif  // SCREENPROOF_POSTURE_H_
