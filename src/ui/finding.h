#ifndef SCREENPROOF_UI_FINDING_H_
#define SCREENPROOF_UI_FINDING_H_

#include <optional>
#include <string>
#include <vector>

#include "screenproof/rect.h"

namespace screenproof::ui {

// One defect. Only an error fails the test.
struct Finding {
  // A doubt is a warning that a vision model may settle either way.
  enum class Severity { kError, kWarning, kDoubt };

  // Such as "text_truncation".
  std::string type;
  Severity severity = Severity::kError;
  Rect bounds = {};
  // The widgets that it is about, the one that suffers first.
  std::vector<int> nodes = {};
  // Their numbers in the marked picture.
  std::vector<int> marks = {};
  // What was measured, and what it means.
  std::string evidence = {};
  std::string explanation = {};
  // The same widgets in the full-size capture that this one was compared with.
  std::vector<int> full_size_nodes = {};
  // Names the widget that suffers, with no coordinates and no generated text.
  std::string widget = {};
  // Where other rows show the same defect.
  std::vector<Rect> repeats = {};
  // In a trace, the screen that shows it.
  std::optional<size_t> step = {};

  // Whether it is a defect whatever else is wrong with its widget.
  bool stands_alone = false;
  // Whether its widget is one that the window has no room for.
  bool lacks_room = false;
  // The names of the other widgets that suffer from the same cause.
  std::vector<std::string> others = {};

  // An earlier screen of the trace that this one should agree with.
  struct Compared {
    size_t step = 0;
    // The widget there, and the key of its fact. Both may be empty.
    Rect bounds = {};
    std::string fact = {};
    // What lies between the two, such as "after a relaunch".
    std::string when = {};
  };
  std::optional<Compared> compared = {};

  bool is_error() const { return severity == Severity::kError; }
};

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_FINDING_H_
