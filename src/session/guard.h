#ifndef SCREENPROOF_SESSION_GUARD_H_
#define SCREENPROOF_SESSION_GUARD_H_

#include <optional>
#include <string>
#include <vector>

#include "session/deed.h"
#include "session/subject.h"
#include "ui/lists.h"
#include "ui/step.h"

namespace screenproof::session {

// Decides whether a step could do harm. Every step that the test did not name
// itself passes it, whoever proposed the step and also when it is replayed.
class Guard {
 public:
  // The trace must outlive it.
  Guard(ui::ScreenPtr screen, const ui::Trace& trace, ui::WarrantPtr warrant,
        bool data_lasts);

  // The same guard, once the trace has led to another screen.
  Guard On(ui::ScreenPtr screen) const {
    return {std::move(screen), trace_, warrant_, data_lasts_};
  }

  bool data_lasts() const { return data_lasts_; }

  // Why the step must not be taken, or an empty string. A key has no widget.
  std::string WhyNot(ui::Step::Kind kind, const ui::Node* widget) const;

 private:
  std::string WhyNotEnter() const;
  std::string WhyNotType(const ui::Node& field) const;
  std::string WhyNotInRow(ui::Step::Kind kind, const ui::Node& widget,
                          const ui::Node& row) const;
  std::string WhyNotPress(const ui::Node& widget) const;
  std::string WhyNotDelete(const ui::Node& widget) const;

  // Nothing unless the step is a part of filling the form of a new or own item.
  std::optional<std::string> WhyNotFill(ui::Step::Kind kind,
                                        const ui::Node& widget) const;
  bool AddsItems(const ui::Node& field) const;
  bool IsOnlyWayOn(const ui::Node& control) const;
  bool IsNamedByTest(const ui::Node& widget) const;
  // The row of somebody's item that holds a widget, or null.
  const ui::Node* OthersRowOf(const ui::Node& widget) const;
  // The field that holds one of the warrant's titles, or null.
  const ui::Node* OwnField() const;
  bool IsOthersEditor() const;
  bool IsOnOthersPage() const;
  bool BelongsToOwnForm(const ui::Node& control) const;
  bool AsksToCommit() const;
  bool only_looks() const {
    return data_lasts_ && warrant_->author != ui::Warrant::Author::kOperation;
  }

  ui::ScreenPtr held_;
  const ui::Screen& screen_;
  const ui::Trace& trace_;
  ui::WarrantPtr warrant_;
  bool data_lasts_;
  words::Noun noun_;
  std::vector<ui::List> lists_;
  std::optional<Subject> subject_;
  // The open form that this operation has typed into, or null.
  ui::FormPtr form_;
};

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_GUARD_H_
