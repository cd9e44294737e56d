// The public value classes, which wrap those of the ui layer.

#include <fmt/core.h>

#include <algorithm>

#include "api/current_test.h"
#include "api/script.h"
#include "base/text.h"
#include "screenproof/screen.h"
#include "screenproof/selector.h"
#include "ui/lists.h"
#include "ui/query.h"

namespace screenproof {
namespace {

Selector ByAttribute(ui::Query::Kind kind, std::string_view value) {
  return Selector({kind, std::string(value), 0, {}});
}

Selector Narrowed(ui::Query::Kind kind, const Selector& base,
                  const Selector& other) {
  return Selector({kind, "", 0, {base.query(), other.query()}});
}

}  // namespace

Selector::Selector(ui::Query query)
    : query_(std::make_shared<const ui::Query>(std::move(query))) {}
Selector Selector::And(const Selector& other) const {
  return Narrowed(ui::Query::Kind::kAnd, *this, other);
}
Selector Selector::Inside(const Selector& container) const {
  return Narrowed(ui::Query::Kind::kInside, *this, container);
}
Selector Selector::InRowWith(const Selector& neighbor) const {
  return Narrowed(ui::Query::Kind::kInRowWith, *this, neighbor);
}
Selector Selector::Below(const Selector& anchor) const {
  return Narrowed(ui::Query::Kind::kBelow, *this, anchor);
}
Selector Selector::Above(const Selector& anchor) const {
  return Narrowed(ui::Query::Kind::kAbove, *this, anchor);
}
Selector Selector::LeftOf(const Selector& anchor) const {
  return Narrowed(ui::Query::Kind::kLeftOf, *this, anchor);
}
Selector Selector::RightOf(const Selector& anchor) const {
  return Narrowed(ui::Query::Kind::kRightOf, *this, anchor);
}
Selector Selector::Beside(const Selector& anchor) const {
  return Narrowed(ui::Query::Kind::kBeside, *this, anchor);
}
Selector Selector::Nth(int index) const {
  return Selector({ui::Query::Kind::kNth, "", index, {*query_}});
}
std::string Selector::ToString() const { return query_->ToString(); }

Selector Text(std::string_view text) {
  return ByAttribute(ui::Query::Kind::kText, text);
}
Selector TextContaining(std::string_view part) {
  return ByAttribute(ui::Query::Kind::kTextContaining, part);
}
Selector Id(std::string_view id) {
  return ByAttribute(ui::Query::Kind::kId, id);
}
Selector Description(std::string_view description) {
  return ByAttribute(ui::Query::Kind::kDescription, description);
}
Selector ClassName(std::string_view name) {
  return ByAttribute(ui::Query::Kind::kClassName, name);
}

bool Row::Shows(const std::string& value) const {
  return std::ranges::any_of(texts, [&](const std::string& text) {
    return ui::TextHolds(text, value);
  });
}

bool Row::Has(const std::string& text) const {
  return std::ranges::count(texts, base::Fold(text), &base::Fold) > 0;
}

std::string Row::ToString() const {
  std::vector<std::string> quoted;
  for (const std::string& text : texts) quoted.push_back(base::Quote(text, 40));
  return "[" + base::Join(quoted, ", ") + "]";
}

std::vector<Widget> Screen::FindAll(const Selector& selector) const {
  return ui::WidgetsOf(screen_, selector.query());
}

std::string Screen::ReportBlindSpot() const {
  const ui::Node* const undrawn = screen_->Undrawn();
  if (undrawn == nullptr) return "";
  const CheckResult result =
      api::Inconclusive(api::DescribeBlindSpot(*undrawn));
  api::Report({nullptr, -1}, result);
  return ". " + result.message();
}

std::string Screen::DescribeAlternatives(const Selector& selector) const {
  return ui::DescribeAlternatives(*screen_, selector.query());
}

std::string Screen::ToString() const {
  return fmt::format(
      "{}{}", screen_->IsPopup() ? "a dialog or menu of " : "",
      screen_->activity.empty() ? "the app" : screen_->ShortActivity());
}

}  // namespace screenproof
