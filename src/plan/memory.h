// What the attempts of one test have found out about the app, whichever planner
// made them and for whichever operation.

#ifndef SCREENPROOF_PLAN_MEMORY_H_
#define SCREENPROOF_PLAN_MEMORY_H_

#include <map>
#include <set>
#include <string>

#include "ui/form.h"
#include "ui/name.h"

namespace screenproof::plan {

// How much of a form is filled. A form that fails gets less the next time,
// since a value may have taken the item out of its list.
enum class Care {
  // Every input gets a value that is not its default.
  kWhole,
  // Only those that are empty.
  kPlain,
  // Only numbers.
  kLeast,
  // Only what the app refuses.
  kMending,
};

// Equal for the same step on another capture of the same screen.
std::string KeyOf(ui::Step::Kind kind, const ui::Screen& screen,
                  const ui::Node* widget);
inline std::string KeyOf(const ui::Moment& moment) {
  return KeyOf(moment.step.kind, *moment.before, moment.node());
}

class Memory {
 public:
  // Equal for screens that offer the same moves.
  static std::string StateOf(const ui::Screen& screen);

  // Notes the steps that led nowhere, and what the app asked for.
  void Learn(const ui::Trace& steps);
  // Notes why an attempt to make an item may have failed. Returns whether its
  // form, and not its route, may be to blame.
  bool LearnFailure(const ui::Trace& steps, const std::string& noun,
                    const std::string& title, Care care, bool made_other_kind);

  // Whether a step did nothing here before, or left the app.
  bool IsDeadEnd(const ui::Screen& screen, const std::string& key) const;

  // With how much care a form is filled, at most.
  Care CareFor(const ui::Form& form, Care most) const;
  // Whether touching an input has ended an attempt.
  bool Spoils(const ui::Form& form, const ui::Entry& entry) const;
  // Whether a title in this form has not led to a row of the noun's.
  bool IsForSomethingElse(const ui::Form& form, const std::string& noun) const;
  // Whether the app has asked for something of this name, as in "Add an account
  // first".
  bool WasAskedFor(const words::Words& name) const;

 private:
  std::set<std::string> dead_ends_;
  std::map<std::string, Care> care_;
  std::set<std::string> spoilers_;
  std::set<std::string> other_forms_;
  words::Words asked_for_;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_MEMORY_H_
