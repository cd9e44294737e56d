// What can be done on a screen, named so that it is known again whatever data
// shows.

#ifndef SCREENPROOF_EXPLORE_OFFER_H_
#define SCREENPROOF_EXPLORE_OFFER_H_

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "explore/entry.h"
#include "oracle/behavior/story.h"
#include "session/guard.h"

namespace screenproof::explore {

// The turn of an ordinary tap.
constexpr int kTurnOfTap = 6;

struct Action {
  ui::Step::Kind kind;
  const ui::Node* widget = nullptr;
  // The same wherever its page offers it.
  std::string key = {};
  // Names the widgets that are like this one, such as a calendar's days, or is
  // empty.
  std::string family = {};
  // What is typed first: into the widget if that is a search field, and else
  // into the screen's fields.
  std::optional<Entry> entry = std::nullopt;
  // Of the actions that were never tried, the lowest goes first.
  int turn = 0;
  // Whether it may serve to get somewhere.
  bool is_way = true;
};

struct Offer {
  ui::ScreenPtr screen;
  // A page, a dialog or a tab, and a number for that with the controls that it
  // shows.
  std::string page = {};
  size_t state = 0;
  // The screen's key, with whether it has rows or edits an item, and its name.
  std::string look = {};
  std::string name = {};
  std::vector<Action> actions = {};
};

// For a screen of a story. With `edges`, a form also gets odd values.
Offer OfferOf(const oracle::Story& story, size_t number, bool edges);

// Takes out what the guard would refuse, and notes the labels of such buttons.
void KeepAllowed(Offer& offer, const session::Guard& guard,
                 std::set<std::string>& refused);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_OFFER_H_
