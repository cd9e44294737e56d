// GoogleMock matchers for screens, widgets and lists.
//
//   EXPECT_THAT(app().screen(), Shows(Text("Theme")));
//   EXPECT_THAT(app().screen(), Shows(Id("save"), IsEnabled()));
//   EXPECT_THAT(app().rows(), HasRow("Milk"));
//   EXPECT_THAT(app().rows(), ElementsAre(RowWith("Milk"), RowWith("Eggs")));

#ifndef SCREENPROOF_MATCHERS_SCREENPROOF_MATCHERS_H_
#define SCREENPROOF_MATCHERS_SCREENPROOF_MATCHERS_H_

#include <gmock/gmock.h>

#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "screenproof/screen.h"
#include "screenproof/selector.h"
#include "screenproof/system.h"

namespace screenproof {
namespace internal {

class ShowsMatcher {
 public:
  using is_gtest_matcher = void;

  ShowsMatcher(const Selector& selector,
               const ::testing::Matcher<const Widget&>& condition,
               bool has_condition)
      : selector_(selector),
        condition_(condition),
        has_condition_(has_condition) {}

  bool MatchAndExplain(const Screen& screen,
                       ::testing::MatchResultListener* listener) const {
    const std::vector<Widget> found = screen.FindAll(selector_);
    for (const Widget& widget : found) {
      if (condition_.Matches(widget)) {
        *listener << "which shows " << widget;
        return true;
      }
    }
    if (found.empty()) {
      const std::string blind_spot = screen.ReportBlindSpot();
      *listener << "which has no such widget. It has "
                << screen.DescribeAlternatives(selector_) << blind_spot;
    } else {
      *listener << "which shows " << found.front() << ", ";
      condition_.MatchAndExplain(found.front(), listener);
    }
    return false;
  }

  void DescribeTo(std::ostream* out) const { Describe("shows ", out); }
  void DescribeNegationTo(std::ostream* out) const {
    Describe("does not show ", out);
  }

 private:
  void Describe(const char* verb, std::ostream* out) const {
    *out << verb << selector_;
    if (has_condition_) {
      *out << " that ";
      condition_.DescribeTo(out);
    }
  }

  Selector selector_;
  ::testing::Matcher<const Widget&> condition_;
  bool has_condition_;
};

}  // namespace internal

// A screen with at least one such widget.
inline ::testing::Matcher<const Screen&> Shows(const Selector& selector) {
  return internal::ShowsMatcher(selector, ::testing::_, false);
}

// A screen with at least one such widget that also meets a condition.
inline ::testing::Matcher<const Screen&> Shows(
    const Selector& selector,
    const ::testing::Matcher<const Widget&>& condition) {
  return internal::ShowsMatcher(selector, condition, true);
}

// A widget whose text equals a string or meets a string matcher.
MATCHER_P(HasText, text,
          std::string(negation ? "has no text that " : "has a text that ") +
              ::testing::DescribeMatcher<std::string>(text)) {
  *result_listener << "whose text is " << arg.QuotedText();
  return ::testing::Value(arg.text(), text);
}

MATCHER(IsEnabled, negation ? "is disabled" : "is enabled") {
  *result_listener << (arg.enabled() ? "which is enabled"
                                     : "which is disabled");
  return arg.enabled();
}

MATCHER(IsChecked, negation ? "is not checked" : "is checked") {
  *result_listener << (arg.checked() ? "which is checked"
                                     : "which is not checked");
  return arg.checked();
}

// A row that shows a value, ignoring case, spacing and an ellipsis.
MATCHER_P(RowWith, value,
          std::string(negation ? "is not" : "is") + " a row with " +
              ::testing::PrintToString(value)) {
  return arg.Shows(value);
}

// A row with this very text, so that "Item 1" is not found in "Item 10".
MATCHER_P(RowWithExactly, text,
          std::string(negation ? "is not" : "is") + " a row with exactly " +
              ::testing::PrintToString(text)) {
  return arg.Has(text);
}

// An intent with this action, for which the last part of its name will do, such
// as "SEND".
MATCHER_P(IntentFor, action,
          std::string(negation ? "is not" : "is") + " an intent for " +
              ::testing::PrintToString(action)) {
  return arg.action == action ||
         arg.action.substr(arg.action.rfind('.') + 1) == action;
}

// A notification whose title or text contains a value.
MATCHER_P(NotificationWith, value,
          std::string(negation ? "is not" : "is") + " a notification with " +
              ::testing::PrintToString(value)) {
  return (arg.title + "\n" + arg.text).find(value) != std::string::npos;
}

// A list with at least one row that shows a value.
MATCHER_P(HasRow, value,
          std::string(negation ? "has no" : "has a") + " row with " +
              ::testing::PrintToString(value)) {
  int position = 0;
  for (const Row& row : arg) {
    ++position;
    if (row.Shows(value)) {
      *result_listener << "whose row " << position << " is " << row;
      return true;
    }
  }
  *result_listener << "none of whose " << position << " rows shows it";
  return false;
}

}  // namespace screenproof

#endif  // SCREENPROOF_MATCHERS_SCREENPROOF_MATCHERS_H_
