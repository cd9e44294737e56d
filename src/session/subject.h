// Whose item the controls of a screen are about.

#ifndef SCREENPROOF_SESSION_SUBJECT_H_
#define SCREENPROOF_SESSION_SUBJECT_H_

#include <optional>
#include <string>
#include <vector>

#include "ui/step.h"

namespace screenproof::session {

struct Subject {
  // The texts of the row that was last opened or selected.
  std::vector<std::string> texts;
  // Whether the warrant covers that row.
  bool is_own = false;
  // Whether it shows only the app's own words, as an entry of a menu does.
  bool is_constant = false;
  bool opened_by_test = false;
  // Whether a control that may begin a new item has been pressed since.
  bool began_another = false;
};

// Nothing if no row is open or selected.
std::optional<Subject> SubjectOf(const ui::Screen& screen,
                                 const ui::Trace& trace,
                                 const ui::Warrant& warrant);

// Whether a widget is in a row that shows one of the warrant's titles.
bool IsInOwnRow(const ui::Screen& screen, const ui::Node& widget,
                const ui::Warrant& warrant);

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_SUBJECT_H_
