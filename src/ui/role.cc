#include "ui/role.h"

#include <string_view>
#include <utility>

#include "base/text.h"
#include "ui/screen.h"

namespace screenproof::ui {

Role RoleOf(const Node& node) {
  // By a part of the accessibility class. The first that fits counts.
  constexpr std::pair<std::string_view, Role> kByClass[] = {
      {"RecyclerView", Role::kList},    {"ListView", Role::kList},
      {"GridView", Role::kList},        {"Pager", Role::kPager},
      {"Spinner", Role::kDropDown},     {"RadioButton", Role::kRadio},
      {"SeekBar", Role::kSlider},       {"RatingBar", Role::kSlider},
      {"ProgressBar", Role::kProgress}, {"OutwardLink", Role::kOutwardLink}};
  if (node.editable) return Role::kField;
  const std::string_view name = node.ShortClass();
  for (const auto& [part, role] : kByClass) {
    if (base::Contains(name, part)) return role;
  }
  if (node.checkable) return Role::kToggle;
  if (base::Contains(name, "Button")) return Role::kButton;
  // Compose's lazy lists are plain views that scroll.
  return node.scrollable && !node.is_web() &&
                 !base::Contains(name, "ScrollView") &&
                 !base::Contains(name, "Web")
             ? Role::kList
             : Role::kOther;
}

Origin OriginOf(const Node& node) {
  return node.class_name.starts_with("web.") ? Origin::kWeb : Origin::kNative;
}

}  // namespace screenproof::ui
