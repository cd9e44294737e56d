// What holds in any app. Each function judges one screen of a story against
// those before it.

#ifndef SCREENPROOF_ORACLE_BEHAVIOR_RELATIONS_H_
#define SCREENPROOF_ORACLE_BEHAVIOR_RELATIONS_H_

#include "oracle/behavior/story.h"

namespace screenproof::oracle {

// In interruptions.cc: an interruption costs the user nothing.
void JudgeInterruption(Story& story, size_t now);
// In relaunches.cc: a page shows the same after a relaunch, and a setting
// stays.
void JudgeRelaunch(Story& story, size_t now);
void JudgeSettings(Story& story, size_t now);
// In forms.cc: saving no change and cancelling change nothing, Undo restores,
// and what was entered comes back.
void JudgeIdleForm(Story& story, size_t now);
void JudgeUndo(Story& story, size_t now);
void JudgeReopenedForm(Story& story, size_t now);
void JudgeShownInput(Story& story, size_t now);
// In controls.cc: an action on a row is about that row, a search finds a row
// that is there, and a control does something.
void JudgeOpenedRow(Story& story, size_t now);
void JudgeChangedRow(Story& story, size_t now);
void JudgeSearch(Story& story, size_t now);
void JudgeReaction(Story& story, size_t now);
void JudgeWayBack(Story& story, size_t now);
// In texts.cc: no correct app shows these.
void JudgeCounts(Story& story, size_t now);
void JudgeRawErrors(Story& story, size_t now);
void JudgeTranslation(Story& story, size_t now);

// Whether a difference between two screens is one of their data. A clock is
// none, nor is a row that is out of sight.
bool IsOfData(const Story& story, size_t first, size_t second,
              const Difference& difference);

// What a page with a Save button shows is a draft.
bool HasToBeSaved(const ui::Screen& screen);

// Whether two screens show one page for one item, with the same tab and no
// query.
bool ShowOneView(const Story& story, size_t first, size_t second);

// The last screen up to `from` that shows the view of `now`, unless a step
// between it and `from` may have changed data.
std::optional<size_t> LastSightOf(const Story& story, size_t now, size_t from);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_BEHAVIOR_RELATIONS_H_
