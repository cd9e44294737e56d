#include "oracle/display/keyboard.h"

#include <algorithm>

#include "ui/name.h"

namespace screenproof::oracle {

namespace {

bool SendsForm(const ui::Screen& screen, const ui::Node& control) {
  const ui::Name name(screen, control);
  return !control.checkable && !control.editable &&
         (name.Sends() || name.Means(words::Meaning::kConfirm) ||
          name.Means(words::Meaning::kNext) ||
          name.Means(words::Meaning::kSignIn));
}

// Whether half of a line or of a button shows above the keyboard.
bool ShowsAboveKeyboard(const ui::Screen& screen, const ui::Node* node) {
  constexpr int kHalfOfLine = 12;
  return node != nullptr && std::min(node->bounds.bottom, screen.keyboard.top) -
                                    node->bounds.top >=
                                screen.Dp(kHalfOfLine);
}

}  // namespace

std::vector<ui::Finding> FindUnderKeyboard(const ui::Screen& screen,
                                           const ui::Node& field,
                                           const DisplayContext& context) {
  const ui::Screen& full = *context.full_size;
  const auto here = [&](const ui::Node& node) {
    const ui::Node* const same = screen.CounterpartOf(full, node);
    return same != nullptr ? same : screen.NamesakeOf(full, node);
  };
  const auto finding = [&](const ui::Node& lost, const std::string& evidence) {
    return std::vector<ui::Finding>{
        {.type = "layout_mismatch",
         .bounds = screen.keyboard,
         .evidence = full.Describe(lost) + evidence,
         .explanation = "The keyboard hides it, and the form does not scroll. "
                        "Let the window resize "
                        "for the keyboard, and put the form into a scroller.",
         .full_size_nodes = {lost.index}}};
  };
  const auto focused = std::ranges::find_if(
      screen.nodes,
      [](const ui::Node& node) { return node.editable && node.focused; });
  if (!ShowsAboveKeyboard(
          screen, focused != screen.nodes.end() ? &*focused : here(field)))
    return finding(field, " is out of sight while the user types into it");
  if (field.has_editor_action || ui::IsSearchField(full, field)) return {};
  const ui::Node* hidden = nullptr;
  for (const ui::Node* const control : ui::ControlsInReach(full)) {
    if (!SendsForm(full, *control)) continue;
    const ui::Node* const scroller = full.ScrollerOf(*control);
    // A window that pans moves its app bar out at the top, and brings it back
    // for a higher field.
    if (ShowsAboveKeyboard(screen, here(*control)) ||
        control->bounds.bottom <= field.bounds.top ||
        (scroller != nullptr && screen.ScrollsVertically()))
      return {};
    hidden = control;
  }
  if (hidden == nullptr) return {};
  return finding(
      *hidden,
      " sends the form, and is out of reach while the user types into " +
          full.Describe(field));
}

}  // namespace screenproof::oracle
