// Judges an operation on a list from what was observed. Where that is not
// enough, the ruling says what else to observe, and the check asks again.

#ifndef SCREENPROOF_ORACLE_LIST_RULING_H_
#define SCREENPROOF_ORACLE_LIST_RULING_H_

#include <optional>
#include <string>
#include <vector>

#include "oracle/list/claim.h"
#include "oracle/list/other_rows.h"
#include "oracle/list/whole_item.h"
#include "ui/judgement.h"
#include "ui/step.h"
#include "ui/stored.h"
#include "ui/survey.h"

namespace screenproof::oracle {

// What earlier runs of the same steps have shown.
struct EarlierRuns {
  // They did nothing then too.
  bool were_in_vain = false;
  // The change was lost at a quick relaunch, so this run waits before it.
  bool lost_the_change = false;
  // Whether they work at full size, if that was tried.
  std::optional<bool> work_at_full_size = std::nullopt;
  // The list before the operation, if it lies off the way to the form.
  std::optional<ui::Survey> list = std::nullopt;
};

struct ListEvidence {
  Claim claim;
  std::string noun = {};
  // The test has said which list is meant, or how to make its items.
  bool list_is_named = false;
  // No text of the app has the noun, so it can only mean what the app does not
  // name.
  bool noun_is_foreign = false;
  // The device shows no toast and no error of a field, so the app may have
  // refused unseen.
  bool may_miss_messages = false;
  bool steps_are_tests = false;
  // Whether it only makes what the asserted operation needs.
  bool prepares = false;
  // Whether a change that shows is also looked for after a relaunch.
  bool must_persist = false;
  // The test has said that a relaunch loses the app's data.
  bool lives_in_memory = false;
  // Whether it acts on the results of a search.
  bool on_results = false;
  // The posture's name, in split-screen.
  std::string split = {};
  EarlierRuns earlier = {};

  // What was entered when the item was made, for an update or a read.
  std::vector<ui::Entry> made = {};
  // Whether the item's other values are judged too.
  bool judges_values = false;

  ui::Trace steps = {};
  // How many of them it took to send the form, if the list had to be sought
  // then.
  std::optional<size_t> sought_from = std::nullopt;
  // Whether the planner has no further step.
  bool is_last_chance = false;
  // Why the backend may be to blame.
  std::string obstacle = {};
  bool data_may_have_left = false;

  // The page that the operation began on, and the whole list then, if it was
  // read.
  ui::ScreenPtr page = nullptr;
  ui::Survey before = {};
  // The list on the first return to it; for a read the page that opened, and
  // for a search the results.
  ui::Survey after = {};

  // Each of these is there once it was asked for.
  std::optional<ui::Survey> before_waiting = std::nullopt;
  std::optional<ui::Survey> relaunched = std::nullopt;
  std::optional<ui::Survey> list_again = std::nullopt;
  // Empty if the second query could not be put.
  std::optional<ui::Survey> second_results = std::nullopt;
  bool second_query_stays = false;
  std::optional<ItemViews> item = std::nullopt;
  // Whether the page's own search finds an item that a relaunch took out of the
  // list.
  std::optional<bool> found_by_search = std::nullopt;
  std::optional<ui::ScreenPtr> opened = std::nullopt;
  std::optional<ui::Incident> crash_on_opening = std::nullopt;
  // Empty inside where the device cannot read the app's storage.
  std::optional<ui::Stored> stored_before = std::nullopt;
  std::optional<std::optional<ui::Stored>> stored_after = std::nullopt;
  // The title as it was typed, if the list shortens it and the claim follows.
  std::string typed_title = {};

  bool has_waited() const { return before_waiting.has_value(); }
};

struct Ruling {
  enum class Need {
    kNothing,
    // Go on with the planner.
    kMoreSteps,
    // Wait for half a minute, and read the list again.
    kPatience,
    kRelaunch,
    kStorage,
    // Open the row that shows `row`.
    kOpenRow,
    // Know the item by `row` from now on.
    kShorterTitle,
    // Open the item, and read its page and its editor.
    kItem,
    kSearchForItem,
    kListAgain,
    kSecondQuery,
    // These take the same steps once more, from the start.
    kRepeat,
    kPatientRepeat,
    kRepeatAtFullSize,
    // The same, after reading the list that was found only in the end.
    kRepeatKnowingList,
  };

  ui::Judgement judgement = {};
  Need need = Need::kNothing;
  std::string row = {};
  // The form closed onto the same list, which does not show the change.
  bool was_in_vain = false;
  // No other route could be judged any better.
  bool is_final = false;
  // The app's word for the other kind of item that was made.
  std::optional<std::string> other_kind = std::nullopt;
  // The lists that the claim could mean.
  bool has_rival_lists = false;
  // Other rows that the judgement is about.
  std::vector<RowDamage> damage = {};
  // Values that did not come back.
  std::vector<WrongValue> wrong_values = {};
};

Ruling Rule(const ListEvidence& evidence);

// The claim that the same search makes with the bystander as its query.
Claim SecondSearch(const Claim& first);

// One word of a title, since not every search matches a phrase.
std::string QueryFor(const std::string& title);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_RULING_H_
