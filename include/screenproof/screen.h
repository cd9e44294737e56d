#ifndef SCREENPROOF_SCREEN_H_
#define SCREENPROOF_SCREEN_H_

#include <memory>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "screenproof/export.h"
#include "screenproof/rect.h"
#include "screenproof/selector.h"

namespace screenproof {
namespace ui {
struct Screen;
}  // namespace ui

// One widget of a captured screen. It never changes.
class SCREENPROOF_API Widget {
 public:
  // Widgets come from Screen::FindAll and App::WaitFor.
  Widget(std::shared_ptr<const ui::Screen> screen, int index)
      : screen_(std::move(screen)), index_(index) {}

  // The whole text, even if the screen cuts it. Empty for an empty field.
  std::string text() const;
  std::string description() const;
  // Such as "com.example:id/title", or empty.
  std::string id() const;
  std::string class_name() const;
  // The visible part.
  Rect bounds() const;
  // For a label, these two tell of the control that it belongs to.
  bool enabled() const;
  bool checked() const;
  bool clickable() const;
  // Whether it is a field that takes text.
  bool editable() const;
  // Whether its text is known to be one of the APK's own, and so is no data.
  bool is_from_apk() const;
  // For the library's own use. It is -1 on another screen.
  int IndexIn(const ui::Screen& screen) const {
    return &screen == screen_.get() ? index_ : -1;
  }

  // The text in quotes, with any secret masked.
  std::string QuotedText() const;
  std::string ToString() const;
  friend std::ostream& operator<<(std::ostream& out, const Widget& widget) {
    return out << widget.ToString();
  }

 private:
  std::shared_ptr<const ui::Screen> screen_;
  int index_;
};

// One row of a list: its texts, in order.
struct Row {
  std::vector<std::string> texts;

  // Whether a text contains `value`, ignoring case, spacing and an ellipsis.
  SCREENPROOF_API bool Shows(const std::string& value) const;
  // Whether a whole text equals this one, ignoring case and spacing.
  SCREENPROOF_API bool Has(const std::string& text) const;
  SCREENPROOF_API std::string ToString() const;
  friend std::ostream& operator<<(std::ostream& out, const Row& row) {
    return out << row.ToString();
  }
};

// The app's focused window at one moment. It never changes.
class SCREENPROOF_API Screen {
 public:
  // Screens come from App::screen.
  explicit Screen(std::shared_ptr<const ui::Screen> screen)
      : screen_(std::move(screen)) {}

  std::vector<Widget> FindAll(const Selector& selector) const;

  // Call this when a widget was not found. If a part of the screen is one that
  // the device cannot read, it makes the test inconclusive and returns why.
  std::string ReportBlindSpot() const;

  // The texts and ids on the screen, those most like the selector first.
  std::string DescribeAlternatives(const Selector& selector) const;

  std::string ToString() const;
  friend std::ostream& operator<<(std::ostream& out, const Screen& screen) {
    return out << screen.ToString();
  }

 private:
  std::shared_ptr<const ui::Screen> screen_;
};

}  // namespace screenproof

#endif  // SCREENPROOF_SCREEN_H_
