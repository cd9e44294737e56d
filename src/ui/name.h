#ifndef SCREENPROOF_UI_NAME_H_
#define SCREENPROOF_UI_NAME_H_

#include <initializer_list>
#include <string>

#include "ui/screen.h"
#include "words/lexicon.h"

namespace screenproof::ui {

// What a widget is called: the words of its label, and those that its developer
// gave it, which are its id and the resource name of its text.
class Name {
 public:
  Name(const Screen& screen, const Node& node);

  bool Means(words::Meaning meaning) const;
  bool LabelMeans(words::Meaning meaning) const;
  bool Mentions(const words::Noun& noun) const;
  bool LabelMentions(const words::Noun& noun) const;
  // Whether it has one of these very words.
  bool HasAnyOf(const words::Words& wanted) const;
  // Whether it says that it stores or sends a form.
  bool Sends() const;

  // The words of the label that are no filler and have nothing to do with the
  // meanings or the noun.
  words::Words Unrelated(std::initializer_list<words::Meaning> meanings,
                         const words::Noun& noun = words::Noun()) const;

  bool has_label() const { return !label_.empty(); }
  const words::Words& label() const { return label_; }
  const words::Words& id() const { return id_; }

 private:
  words::Words label_;
  words::Words id_;
};

// Whether a tap on a widget would reach something.
bool IsTappable(const Screen& screen, const Node& node);

// Whether a widget lies in the strip at the top of a page.
bool IsInAppBar(const Screen& screen, const Node& node);

// The page behind an open drawer stays in the hierarchy. Null if none is open.
const Node* OpenDrawerOf(const Screen& screen);

// What takes taps, and no drawer or floating list covers.
std::vector<const Node*> ControlsInReach(const Screen& screen);

// Whether a widget is, or is in, a link to another site or to a download.
bool LeadsOutward(const Screen& screen, const Node& node);

bool IsSearchField(const Screen& screen, const Node& field);

// Whether a search field holds a query, so that a list may hide rows.
bool IsFiltered(const Screen& screen);

// The field that holds a text, or null.
const Node* FieldHolding(const Screen& screen, const std::string& text);

// The signs that the app is busy: spinners, bars and words such as "Loading".
int CountProgress(const Screen& screen);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_NAME_H_
