// What pressing a control would do, as far as its words and its place tell.

#ifndef SCREENPROOF_SESSION_DEED_H_
#define SCREENPROOF_SESSION_DEED_H_

#include "ui/name.h"
#include "ui/screen.h"
#include "ui/step.h"
#include "words/lexicon.h"

namespace screenproof::session {

// From the most harmless on.
enum class Deed {
  // Shows something, and changes nothing.
  kLooks,
  // Leads on: to a form, an item, the next page of an introduction.
  kOpens,
  // An icon, or an entry of a menu, whose words say nothing that is known.
  kMayOpen,
  // Stores or switches something.
  kChanges,
  kDeletes,
  // A button whose words are unknown, or promise more than saving. It may be
  // "Pay" in another language.
  kUnknown,
  // Pays, orders, sends, signs out, or takes more than one item with it.
  kCommits,
};

// `noun` is the test's word for an item, and so no threat: "Add payment".
Deed DeedOf(const ui::Screen& screen, const ui::Node& widget,
            const words::Noun& noun);

// The same for a step that was taken.
Deed DeedOf(const ui::Moment& moment);

// The widget that takes a tap on this one, and whose words count.
const ui::Node& ControlFor(const ui::Screen& screen, const ui::Node& widget);

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_DEED_H_
