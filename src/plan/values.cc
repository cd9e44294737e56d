#include "plan/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "base/text.h"
#include "ui/name.h"

namespace screenproof::plan {
namespace {

using words::Meaning;

// From android.text.InputType.
constexpr int kClassMask = 0xf;
constexpr int kClassAndVariationMask = 0xfff;
constexpr int kNumber = 2;
constexpr int kPhone = 3;
constexpr int kDateTime = 4;
constexpr int kUri = 0x11;
constexpr int kEmail = 0x21;

// The kind of value that a field wants; kTitle stands for any text.
Meaning KindOf(const ui::Screen& screen, const ui::Node& field) {
  const int type_class = field.input_type & kClassMask;
  const int variation = field.input_type & kClassAndVariationMask;
  if (type_class == kNumber) return Meaning::kNumber;
  if (type_class == kPhone) return Meaning::kPhone;
  if (type_class == kDateTime) return Meaning::kDate;
  const ui::Name name(screen, field);
  if (name.LabelMeans(Meaning::kTitle)) return Meaning::kTitle;
  if (variation == kUri) return Meaning::kLink;
  if (variation == kEmail) return Meaning::kEmail;
  for (const Meaning kind : {Meaning::kLink, Meaning::kEmail, Meaning::kPhone,
                             Meaning::kNumber, Meaning::kDate}) {
    if (name.Means(kind) && !name.Means(Meaning::kTitle)) return kind;
  }
  return Meaning::kTitle;
}

}  // namespace

bool TakesFreeText(const ui::Screen& screen, const ui::Node& field) {
  return field.editable && field.enabled && !field.password &&
         !ui::IsSearchField(screen, field) &&
         KindOf(screen, field) == Meaning::kTitle;
}

std::optional<std::string> FillerFor(const ui::Screen& screen,
                                     const ui::Node& field) {
  // Where the device does not tell a hint from a value, a digit marks a value.
  const bool may_be_hint =
      field.hint.empty() && field.input_type == 0 &&
      field.text.find_first_of("0123456789") == std::string::npos;
  const bool unset =
      field.Value().find_first_not_of("0., ") == std::string_view::npos ||
      may_be_hint;
  if (!field.editable || !field.enabled || field.password || !unset ||
      ui::IsSearchField(screen, field))
    return std::nullopt;
  switch (KindOf(screen, field)) {
    case Meaning::kNumber:
      return "12";
    case Meaning::kPhone:
      return "2025550143";
    case Meaning::kLink:
      return fmt::format("{}{}", kLinkStart, std::random_device{}() % 100000);
    case Meaning::kEmail:
      return "test@example.com";
    case Meaning::kDate:
      return std::nullopt;
    default:
      return "Some details";
  }
}

}  // namespace screenproof::plan
