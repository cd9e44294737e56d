// What the user has set stays set, and a control does something.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/behavior/rules.h"
#include "oracle/display/lost_state.h"
#include "ui/compare.h"
#include "ui/lists.h"

namespace screenproof::oracle {
namespace {

using base::Quote;
using ui::Node;

// A switch is named by the first text of its row.
std::string NameOf(const ui::Screen& screen, const Node& toggle) {
  const Node* row = &toggle;
  for (int up = 0; row != nullptr && up < 4;
       ++up, row = screen.ParentOf(*row)) {
    for (const std::string& text : screen.TextsIn(*row)) {
      if (text != toggle.text || base::CountCharacters(text) > 4) return text;
    }
  }
  return "";
}

const Node* ToggleNamed(const ui::Screen& screen, const std::string& name) {
  const Node* found = nullptr;
  for (const Node& node : screen.nodes) {
    if (!node.checkable || NameOf(screen, node) != name) continue;
    if (found != nullptr) return nullptr;
    found = &node;
  }
  return found;
}

// The toggle, on the next screen, of the row that a click has switched.
const Node* Switched(const Story& story, size_t step) {
  const ui::Screen& before = story.screen(step);
  const Node* const target = story.TargetOf(step);
  if (story.kind(step) != Kind::kTap || target == nullptr) return nullptr;
  const Node* const control = before.ControlOf(*target);
  for (const Node& node : before.nodes) {
    if (!node.checkable ||
        !(control != nullptr ? control : target)->Holds(node))
      continue;
    const std::string name = NameOf(before, node);
    const Node* const after =
        name.empty() ? nullptr : ToggleNamed(story.screen(step + 1), name);
    if (after != nullptr && after->checked != node.checked &&
        node.ShortClass() != "RadioButton")
      return after;
  }
  return nullptr;
}

// A page of preferences saves at once; a form has a button for that.
bool SavesAtOnce(const ui::Screen& screen, const Node& toggle) {
  return !screen.IsPopup() && screen.ScrollerOf(toggle) != nullptr &&
         (base::Contains(toggle.ShortClass(), "Switch") ||
          toggle.id == "android:id/checkbox") &&
         std::ranges::none_of(screen.nodes, [&](const Node& node) {
           const std::string label = base::Fold(node.text + node.description);
           return node.editable || label == "save" || label == "done" ||
                  label == "apply" || label == "ok" ||
                  (node.ShortClass() == "Button" &&
                   screen.ScrollerOf(node) == nullptr);
         });
}

// Another setting of the page may rightly change one, and so may a confirmed
// reset.
bool MayChangeSettings(const Story& story, size_t step,
                       const std::string& name) {
  if (story.kind(step) != Kind::kTap && story.kind(step) != Kind::kLongPress)
    return false;
  const ui::Screen& screen = story.screen(step);
  const Node* const target = story.TargetOf(step);
  return target == nullptr ||
         (story.IsPopup(step) && target->ShortClass() == "Button") ||
         (ToggleNamed(screen, name) != nullptr &&
          screen.ScrollerOf(*target) != nullptr);
}

}  // namespace

void FindUnkeptSettings(Story& story) {
  for (size_t start = 0; start + 1 < story.size(); ++start) {
    const Node* const set = Switched(story, start);
    if (set == nullptr) continue;
    const ui::Screen& page = story.screen(start + 1);
    const std::string name = NameOf(page, *set);
    bool left = false;
    bool interrupted = false;
    for (size_t step = start + 1; step + 1 < story.size(); ++step) {
      if (MayChangeSettings(story, step, name)) break;
      interrupted |= story.Interrupts(step);
      left |= !story.Interrupts(step) && !story.Scrolls(step) &&
              story.kind(step) != Kind::kWait;
      const Node* const now = ToggleNamed(story.screen(step + 1), name);
      if (left && !SavesAtOnce(page, *set)) break;
      if (now == nullptr || (!left && !interrupted)) continue;
      story.Cover("switches seen again");
      if (now->checked != set->checked)
        story.Report(
            "lost_setting", SavesAtOnce(page, *set), step + 1, now, name,
            fmt::format("{} is {}, though it was switched {} at step {}",
                        Quote(name), now->checked ? "on" : "off",
                        set->checked ? "on" : "off", start),
            "The app has not kept what the user chose.");
      break;
    }
  }
}

void FindLostOnInterruption(Story& story) {
  DisplayContext context;
  for (size_t step = 0; step + 1 < story.size(); ++step) {
    if (story.kind(step) == Kind::kType)
      context.typed.push_back(story.text(step));
    const bool resumes = story.kind(step) == Kind::kResume && step > 0 &&
                         story.kind(step - 1) == Kind::kHome;
    if (!resumes && story.kind(step) != Kind::kPosture) continue;
    story.Cover("rotations and returns");
    const ui::Screen& before = story.screen(resumes ? step - 1 : step);
    const ui::Screen& after = story.screen(step + 1);
    context.full_size = &before;
    context.language_differs = base::Contains(story.text(step), "locale");
    const size_t last = resumes ? step - 1 : step;
    // A dialog may fill the window, and is then known by what shows again.
    const bool fell_back =
        last > 0 && story.kind(last - 1) == Kind::kTap &&
        ui::Same(story.screen(last - 1), after, ui::Level::kPage);
    if ((story.IsPopup(last) || fell_back) &&
        !ShowsSameContent(after, context) && !before.nodes.empty())
      story.Report(
          "state_loss", false, step + 1, nullptr, "dialog",
          fmt::format("{} has closed after the step \"{}\"",
                      Quote(base::Join(before.TextsIn(before[0]), " "), 40),
                      story.NameOf(step)),
          "The user has to open it again.");
    // The story keeps the screen alive.
    for (const ui::Finding& lost :
         FindLostRows({ui::ScreenPtr(ui::ScreenPtr(), &after)}, context))
      story.Report("state_loss", lost.is_error(), step + 1, nullptr, "row",
                   fmt::format("{} after the step \"{}\"", lost.evidence,
                               story.NameOf(step)),
                   "An item that the user had made is no longer shown.");
  }
}

void FindDeadControls(Story& story) {
  for (size_t step = 0; step + 1 < story.size(); ++step) {
    const ui::Screen& before = story.screen(step);
    const ui::Screen& after = story.screen(step + 1);
    const Node* const target = story.TargetOf(step);
    if (story.kind(step) != Kind::kTap || target == nullptr) continue;
    story.Cover("taps");
    // Its effect may be a sound, a copy or a request, so this is never an
    // error.
    if (target->ShortClass() == "Button" && target->enabled &&
        !target->selected && !target->text.empty() && after.toast.empty() &&
        after.limits.empty() && ui::Same(before, after, ui::Level::kExact))
      story.Report(
          "no_reaction", false, step + 1, after.CounterpartOf(before, *target),
          target->id + target->text,
          fmt::format("a tap on {} has changed nothing", Quote(target->text)),
          "The control seems to do nothing.");
  }
}

}  // namespace screenproof::oracle
