// The functions behind the EXPECT_ and ASSERT_ macros, and their options.

#ifndef SCREENPROOF_CHECKS_H_
#define SCREENPROOF_CHECKS_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "screenproof/app.h"
#include "screenproof/export.h"
#include "screenproof/own_rule.h"
#include "screenproof/posture.h"
#include "screenproof/selector.h"
#include "screenproof/verdict.h"

namespace screenproof {

// What a check found. It does not convert to bool, so that "could not tell"
// cannot be negated into a pass.
class [[nodiscard]] CheckResult {
 public:
  CheckResult(Verdict verdict, std::string message)
      : verdict_(verdict), message_(std::move(message)) {}

  Verdict verdict() const { return verdict_; }
  // What was expected, what was seen, and where the pictures are.
  const std::string& message() const { return message_; }

  friend std::ostream& operator<<(std::ostream& out,
                                  const CheckResult& result) {
    return out << result.message_;
  }

 private:
  Verdict verdict_;
  std::string message_;
};

// Options of the list checks.

// How long to search for a way to do the operation. Two minutes by default on
// hosted Android, and ten on a device. An exploration takes it too, and by
// default goes on for three minutes.
struct Deadline {
  explicit Deadline(std::chrono::seconds time) : value(time) {}
  std::chrono::seconds value;
};

// Words that lead the way, such as "the Shopping tab". A button whose whole
// label they hold is pressed even if it may pay or send something.
struct PlannerHint {
  explicit PlannerHint(std::string words) : value(std::move(words)) {}
  std::string value;
};

// What to type into a field that needs a particular value.
struct FieldValue {
  FieldValue(const Selector& which, std::string text)
      : field(which), value(std::move(text)) {}
  // The value is masked in every message, picture and prompt. No value is ever
  // written into a flow.
  FieldValue(const Selector& which, const Secret& text)
      : field(which), value(text.Reveal()), secret(true) {}
  Selector field;
  std::string value;
  bool secret = false;
};

// Which list is meant, on a screen that has several.
struct InList {
  explicit InList(const Selector& which) : list(which) {}
  Selector list;
};

// After a create, update or delete, a check waits until Undo has expired,
// relaunches the app, and expects the change still to be there. For an app that
// keeps its data in memory on purpose, Persisting(false) leaves that out.
struct Persisting {
  Persisting() = default;
  explicit Persisting(bool persists) : value(persists) {}
  bool value = true;
};

// For an update, delete or read: searches for the item first, and acts on the
// result. The results must follow the change.
struct InSearchResults {};

// Also checks the other kinds of item that the app offers beside the noun, such
// as folders beside files.
struct EveryKind {};

// What the check has chosen for the test's own steps to use.
struct TestItem {
  std::string title;
  // For an update.
  std::string new_title;
  // For a search.
  std::string query;
};

// Does the operation in place of a planner. The steps end on the list, or for a
// read on the item's page and for a search on the results. If the list is then
// wrong, the test fails.
//
//   EXPECT_DMF_DELETE(app(), "note", OwnSteps([&](const TestItem& item) {
//     app().Swipe(Text(item.title), Direction::kLeft);
//   }));
struct OwnSteps {
  explicit OwnSteps(std::function<void(const TestItem&)> steps)
      : run(std::move(steps)) {}
  std::function<void(const TestItem&)> run;
};

// Makes each item that the check needs, in place of a planner.
struct OwnCreateSteps {
  explicit OwnCreateSteps(std::function<void(const TestItem&)> steps)
      : run(std::move(steps)) {}
  std::function<void(const TestItem&)> run;
};

// Options of the display check: postures, an OwnRule, and these.

// Reports nothing about these widgets, or about those inside them. With a type
// of finding, such as "text_truncation", only that is left out.
struct Ignoring {
  explicit Ignoring(const Selector& which) : widgets(which) {}
  Ignoring(const Selector& which, std::string only_type)
      : widgets(which), type(std::move(only_type)) {}
  Selector widgets;
  std::optional<std::string> type;
};

// Reports no finding of a type, such as "missing_image".
struct IgnoringType {
  explicit IgnoringType(std::string name) : type(std::move(name)) {}
  std::string type;
};

// Also has the vision model look at the whole screen, in each posture.
struct ModelReview {};

// Checks every distinct screen that can be reached from this one. A gate saves
// its map of screens beside the flows, and replays it the next time.
struct EveryScreen {};

// Lets EveryScreen do without the screens whose names, as its result prints
// them, hold these words.
struct Excluding {
  Excluding(std::string name, std::string why)
      : screen(std::move(name)), reason(std::move(why)) {}
  std::string screen;
  std::string reason;
};

// Options of exploration, which is EXPECT_NO_DME and EveryScreen.

// The same seed takes the same steps. It is 1 by default.
struct ExplorationSeed {
  explicit ExplorationSeed(uint32_t seed) : value(seed) {}
  uint32_t value;
};

// A budget that is the same on every machine. An action is a step, and so is a
// whole operation on a list.
struct MaxSteps {
  explicit MaxSteps(int steps) : value(steps) {}
  int value;
};

// Never touches these widgets.
struct Avoiding {
  explicit Avoiding(const Selector& which) : widgets(which) {}
  Selector widgets;
};

// Presses these widgets, although their words do not say that they are
// harmless.
struct Allowing {
  explicit Allowing(const Selector& which) : widgets(which) {}
  Selector widgets;
};

namespace internal {

struct ExploreOptions {
  void Add(const Deadline& option) { deadline = option.value; }
  void Add(const MaxSteps& option) { steps = option.value; }
  void Add(const ExplorationSeed& option) { seed = option.value; }
  void Add(const Avoiding& option) { avoided.push_back(option.widgets); }
  void Add(const Allowing& option) { allowed.push_back(option.widgets); }

  std::optional<std::chrono::seconds> deadline;
  std::optional<int> steps;
  uint32_t seed = 1;
  std::vector<Selector> avoided;
  std::vector<Selector> allowed = {};
  // Gives a second device other steps, with the same titles.
  uint32_t dice = 0;
  // For the explore command, which keeps a hosted app off the network.
  bool is_offline = false;
};

struct DmeOptions : ExploreOptions {
  using ExploreOptions::Add;
  void Add(std::string_view word) { noun = word; }

  std::string noun;
};

struct ListOptions {
  void Add(const Deadline& option) { deadline = option.value; }
  void Add(const PlannerHint& option) { hint = option.value; }
  void Add(const FieldValue& option) { fields.push_back(option); }
  void Add(const InList& option) { list = option.list; }
  void Add(const Persisting& option) { persisting = option.value; }
  void Add(const InSearchResults& /*option*/) { in_search_results = true; }
  void Add(const EveryKind& /*option*/) { every_kind = true; }
  void Add(const OwnSteps& option) { steps = option.run; }
  void Add(const OwnCreateSteps& option) { create_steps = option.run; }

  std::optional<std::chrono::seconds> deadline;
  std::string hint;
  std::vector<FieldValue> fields;
  std::optional<Selector> list;
  std::optional<bool> persisting;
  bool in_search_results = false;
  bool every_kind = false;
  std::function<void(const TestItem&)> steps;
  std::function<void(const TestItem&)> create_steps;
};

struct DisplayOptions {
  void Add(const Posture& option) { postures.push_back(option); }
  void Add(const Ignoring& option) {
    exemptions.emplace_back(option.widgets, option.type);
  }
  void Add(const IgnoringType& option) {
    exemptions.emplace_back(std::nullopt, option.type);
  }
  void Add(const OwnRule& option) { rules.push_back(option); }
  void Add(const Excluding& option) { exclusions.push_back(option); }
  void Add(const ModelReview& /*option*/) { model_review = true; }
  void Add(const EveryScreen& /*option*/) { every_screen = true; }
  void Add(const Deadline& option) { exploration.Add(option); }
  void Add(const MaxSteps& option) { exploration.Add(option); }
  void Add(const ExplorationSeed& option) { exploration.Add(option); }
  void Add(const Avoiding& option) { exploration.Add(option); }
  void Add(const Allowing& option) { exploration.Add(option); }

  std::vector<Posture> postures;
  std::vector<std::pair<std::optional<Selector>, std::optional<std::string>>>
      exemptions;
  std::vector<OwnRule> rules;
  std::vector<Excluding> exclusions;
  bool model_review = false;
  bool every_screen = false;
  ExploreOptions exploration;
};

template <typename Collected, typename... Options>
Collected Collect(const Options&... options) {
  Collected collected;
  (collected.Add(options), ...);
  return collected;
}

SCREENPROOF_API CheckResult CheckList(App& app, std::string_view operation,
                                      std::string_view noun,
                                      const ListOptions& options);
SCREENPROOF_API CheckResult CheckDisplay(App& app,
                                         const DisplayOptions& options);
SCREENPROOF_API CheckResult CheckDme(App& app, const DmeOptions& options);
SCREENPROOF_API CheckResult CheckRegression(App& app, std::string_view old_apk,
                                            const ExploreOptions& options);

}  // namespace internal

// assertions.h describes each of these, at its macro.

template <typename... Options>
CheckResult CheckCreate(App& app, std::string_view noun,
                        const Options&... options) {
  return internal::CheckList(
      app, "create", noun,
      internal::Collect<internal::ListOptions>(options...));
}

template <typename... Options>
CheckResult CheckUpdate(App& app, std::string_view noun,
                        const Options&... options) {
  return internal::CheckList(
      app, "update", noun,
      internal::Collect<internal::ListOptions>(options...));
}

template <typename... Options>
CheckResult CheckDelete(App& app, std::string_view noun,
                        const Options&... options) {
  return internal::CheckList(
      app, "delete", noun,
      internal::Collect<internal::ListOptions>(options...));
}

template <typename... Options>
CheckResult CheckRead(App& app, std::string_view noun,
                      const Options&... options) {
  return internal::CheckList(
      app, "read", noun, internal::Collect<internal::ListOptions>(options...));
}

template <typename... Options>
CheckResult CheckSearch(App& app, std::string_view noun,
                        const Options&... options) {
  return internal::CheckList(
      app, "search", noun,
      internal::Collect<internal::ListOptions>(options...));
}

template <typename... Options>
CheckResult CheckDisplay(App& app, const Options&... options) {
  return internal::CheckDisplay(
      app, internal::Collect<internal::DisplayOptions>(options...));
}

template <typename... Options>
CheckResult CheckDme(App& app, const Options&... options) {
  return internal::CheckDme(
      app, internal::Collect<internal::DmeOptions>(options...));
}

template <typename... Options>
CheckResult CheckRegression(App& app, std::string_view old_apk,
                            const Options&... options) {
  return internal::CheckRegression(
      app, old_apk, internal::Collect<internal::ExploreOptions>(options...));
}

SCREENPROOF_API CheckResult CheckBehavior(App& app);
SCREENPROOF_API CheckResult CheckState(App& app);

}  // namespace screenproof

#endif  // SCREENPROOF_CHECKS_H_
