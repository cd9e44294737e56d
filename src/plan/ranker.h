#ifndef SCREENPROOF_PLAN_RANKER_H_
#define SCREENPROOF_PLAN_RANKER_H_

#include <string>
#include <vector>

#include "plan/moves.h"
#include "ui/name.h"

namespace screenproof::plan {

// The moves that all operations are made of. moves.cc says which each one
// takes.
class Ranker {
 public:
  using Kind = ui::Step::Kind;

  struct Control {
    const ui::Node* node;
    ui::Name name;
  };

  explicit Ranker(const Situation& situation);

  void Add(Kind kind, const ui::Node* node, int score, std::string text = "");
  // Taps on the controls that have a meaning, the plainer the better.
  void AddTaps(words::Meaning meaning, int score);
  // A round button that floats in the lower half is a screen's main action.
  // Toward such a control, where the device tells what is out of sight.
  void AddScrollsTo(words::Meaning meaning, int score);
  void AddFloatingButtons(int score);
  // Icons that say nothing about themselves; the rightmost is the likeliest.
  void AddUnnamedIcons(int score);
  void AddMenus(int score);
  void AddScroll(int score);
  // Introductions, notices and requests stand between a new user and any list.
  void AddWaysPastNotices();
  // What the screen says in words, such as "Swipe left to delete". It is done
  // on `target`, or else on the page.
  void AddExplainedGestures(words::Meaning purpose, const ui::Node* target);

  // Whether a step has tapped what says that it adds something, or may.
  bool HasAskedToCreate() const;
  bool HasMadePrerequisite() const;

  // Until the item is chosen, only its own row is touched.
  void KeepToRowUntilChosen();

  bool IsOffTopic(const ui::Name& name) const;
  // The text that shows the item; its row's middle may be another control.
  const ui::Node* ItemText() const;
  // Whether the last step was a tap on a control of this meaning.
  bool CameBy(words::Meaning meaning) const;

  const Situation& now;
  const oracle::Claim& claim;
  const ui::Screen& screen;
  const words::Noun noun;
  const bool on_web;
  words::Words hints;
  // The item's row, if this screen shows it.
  const ui::Node* row = nullptr;
  std::vector<Control> controls;
  Ranking ranking;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_RANKER_H_
