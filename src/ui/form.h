// A form as it is being filled. It is worked out from the steps alone, whoever
// takes them.

#ifndef SCREENPROOF_UI_FORM_H_
#define SCREENPROOF_UI_FORM_H_

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/input.h"
#include "ui/step.h"

namespace screenproof::ui {

// One input of a form, over all scroll positions.
struct Entry {
  // As it was last seen, and the screen that it was seen on.
  Input input;
  ScreenPtr screen;
  std::string first_value = {};
  // The steps that were taken on it, and how many refusals there were before
  // the last.
  int touches = 0;
  int refusals_at_touch = 0;
  // What was typed into it, and how far down the form it was last seen.
  std::vector<std::string> typed = {};
  int scrolls = 0;
  bool has_opened_picker = false;
  // What the app last said against it.
  std::string complaint = {};
  // Whether touching it did more than set it, as when it showed other inputs.
  bool had_side_effect = false;

  bool was_entered() const { return touches > 0 && input.value != first_value; }
  // Whether an input of another screen is this one, by its id or its label.
  bool IsNamedAs(const Input& other) const;
};

struct Form {
  enum class Place { kOnIt, kInPicker, kLeft };

  Place place = Place::kOnIt;
  std::vector<Entry> entries;
  // Those of the pages before, in a wizard.
  std::vector<Entry> earlier_entries;
  // The form when it first showed, and when it last did.
  ScreenPtr first_screen;
  ScreenPtr screen;
  // The page that it was opened from, or null.
  ScreenPtr origin;
  // In a picker: the entry that it is for.
  size_t picking = 0;
  // The steps since the picker opened, or since the form was left.
  int steps_away = 0;
  // How many pages down it is, and whether its end has shown.
  int scrolls = 0;
  bool has_shown_end = false;
  // Whether the last step on it was on a button that sends it.
  bool was_sent = false;
  // How often it was sent and stayed, and what the app said the last time.
  int refusals = 0;
  std::string refusal;

  bool is_open() const { return place != Place::kLeft; }
  bool Shows(const Entry& entry) const { return entry.screen == screen; }
  // False for what lies in the rows of a list beside the form.
  bool Owns(const Entry& entry) const;
  // Whether a scroller holds the form's inputs.
  bool Scrolls(const Node& scroller) const;
  // The entry of a widget of the form's last screen, or null.
  const Entry* EntryOf(const Node& widget) const;
  // The entry that holds a title, or null.
  const Entry* Holding(const std::string& title) const;
  // The same for this form at any time, and in any run.
  std::string Identity() const;
};

// A form of which nothing has been touched.
Form FormOn(const ScreenPtr& screen);

// The form after a step, or null. A form begins with the first step on one of
// its inputs.
FormPtr FollowForm(std::span<const Moment> earlier, const Moment& moment);

// The last state of the form that was given a title, or null.
FormPtr FormWith(const Trace& steps, const std::string& title);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_FORM_H_
