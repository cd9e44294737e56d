#include "ui/action.h"

#include <fmt/core.h>

#include "base/text.h"

namespace screenproof::ui {

std::string Action::ToString() const {
  constexpr const char* kVerbs[] = {
      "tap",         "long-press",    "double-tap",    "type",
      "press Enter", "press Back",    "press Home",    "press Menu",
      "scroll up",   "scroll down",   "scroll left",   "scroll right",
      "swipe up on", "swipe down on", "swipe left on", "swipe right on"};
  std::string words = kVerbs[static_cast<int>(kind)];
  if (node() == nullptr || IsScroll()) return words;
  if (kind == Kind::kType) words += " " + base::Quote(text) + " into";
  const std::string label = screen->LabelOf(*node());
  if (!label.empty()) return words + " " + base::Quote(label, 40);
  return words + " " + screen->Describe(*node());
}

std::string Action::Key() const {
  if (node() == nullptr) return ToString();
  const std::string key = screen->KeyOf(*node());
  // Widgets with no name at all are told apart by where they are.
  return fmt::format("{} {} {}", static_cast<int>(kind), key,
                     key.ends_with("||") ? ui::ToString(node()->bounds) : "");
}

}  // namespace screenproof::ui
