// What to type. Each field of a form gets a value of its own, which can be
// known again wherever it shows.

#ifndef SCREENPROOF_PLAN_VALUES_H_
#define SCREENPROOF_PLAN_VALUES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/form.h"

namespace screenproof::plan {

// The kinds of value. A flow names them, so that each run makes its own.
enum class Shape {
  kWord,
  kName,
  kInteger,
  kSmall,
  kDecimal,
  kYear,
  kPhone,
  kEmail,
  kLink,
  kEarlierDate,
  kLaterDate,
  kTime,
  kPassword
};
std::span<const std::string_view> ShapeNames();

// `title` is that of the item, and `place` tells its fields apart.
std::string ValueFor(Shape shape, const ui::Input& input,
                     const std::string& title, size_t place);

// What to try in a field, in this order. What the app has said against it comes
// first.
std::vector<std::string> ValuesFor(const ui::Entry& entry,
                                   const std::string& title, size_t place);

// The shape of a value that ValueFor has made.
std::optional<Shape> ShapeOf(const std::string& value, const ui::Input& input,
                             const std::string& title, size_t place);

// The title of something that an item needs first, such as its account.
std::string PrerequisiteFor(const std::string& title);

// What stands for a title in a field that takes no sentence: one word, a number
// or an address.
std::string TitleAs(Shape shape, const std::string& title);
// Nothing for a plain title.
std::optional<Shape> ShapeOfTitle(const std::string& text);
// The title as it suits a field, and then its other forms.
std::vector<std::string> TitlesFor(ui::Input::Kind kind,
                                   const std::string& title);

// Whether a field takes any text, and so can hold a title as it is.
bool TakesFreeText(const ui::Screen& screen, const ui::Node& field);

// The day of the month, by this machine's clock.
int Today();

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_VALUES_H_
