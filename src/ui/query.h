#ifndef SCREENPROOF_UI_QUERY_H_
#define SCREENPROOF_UI_QUERY_H_

#include <string>
#include <vector>

#include "screenproof/screen.h"
#include "ui/screen.h"

namespace screenproof::ui {

// What a Selector holds: a test of one attribute, or a combination of queries.
struct Query {
  enum class Kind {
    kText,
    kTextContaining,
    kId,
    kDescription,
    kClassName,
    kAnd,
    kInside,
    kInRowWith,
    kBelow,
    kAbove,
    kLeftOf,
    kRightOf,
    kBeside,
    kNth
  };

  Kind kind = Kind::kText;
  std::string value;
  int position = 0;
  // The query that is narrowed, then the one that narrows it.
  std::vector<Query> operands;

  // The visible widgets that match, in the hierarchy's order.
  std::vector<const Node*> FindAll(const Screen& screen) const;
  // As it is written in a test.
  std::string ToString() const;
};

// A query that finds this widget alone.
Query QueryFor(const Screen& screen, const Node& node);

// Selectors for what a screen does show, those most like the query first.
std::string DescribeAlternatives(const Screen& screen, const Query& query);

std::vector<Widget> WidgetsOf(const ScreenPtr& screen, const Query& query);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_QUERY_H_
