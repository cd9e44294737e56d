// Judges whether all that was entered for an item comes back, and not only its
// title.

#ifndef SCREENPROOF_ORACLE_LIST_WHOLE_ITEM_H_
#define SCREENPROOF_ORACLE_LIST_WHOLE_ITEM_H_

#include <optional>
#include <string>
#include <vector>

#include "oracle/list/claim.h"
#include "ui/form.h"
#include "ui/stored.h"

namespace screenproof::oracle {

// The item as it showed when it was opened again, at each scroll position.
struct ItemViews {
  std::vector<ui::ScreenPtr> pages = {};
  std::vector<ui::ScreenPtr> editor = {};
  // Its list, where a tap has unfolded the row.
  ui::ScreenPtr unfolded = nullptr;
};

// What an item should hold after these steps, beside its title. `made` is the
// same for the steps that made it.
std::vector<ui::Entry> ExpectedValues(const Claim& claim,
                                      const ui::Trace& steps,
                                      const std::vector<ui::Entry>& made = {});

struct WrongValue {
  // Such as: "Amount" was given "12.5", and the editor shows "0.00"
  std::string seen;
  ui::ScreenPtr screen;
  Rect bounds;
};

struct ItemJudgement {
  // By their names.
  std::vector<std::string> came_back;
  std::vector<std::string> not_shown;
  std::vector<WrongValue> wrong;

  // For a pass. Empty if the item has only its title.
  std::string Describe() const;
};

// `list` has the item's row, if that shows. `stored` is empty where the storage
// cannot tell.
ItemJudgement JudgeValues(const Claim& claim,
                          const std::vector<ui::Entry>& expected,
                          const ui::ScreenPtr& list, const ItemViews& views,
                          const std::optional<ui::Stored>& stored);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_WHOLE_ITEM_H_
