// The part of Attempt that acts.

#include "check/attempt.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "check/navigation.h"
#include "plan/vocabulary.h"
#include "ui/web.h"

namespace screenproof::check {
namespace {

using Kind = ui::Action::Kind;
using oracle::Operation;

constexpr size_t kMostSteps = 24;
constexpr base::Millis kWidgetPatience(3000);

}  // namespace

void Attempt::Begin() {
  session_.Look(Detail::kWithPixels);
  if (session_.is_signed_in()) session_.AwaitBackend(ui::Screen());
  const auto shows_item = [&](const ui::ScreenPtr& screen) {
    return !goal_.claim.RowsShowing(*screen, goal_.claim.item).empty();
  };
  if (goal_.claim.operation != Operation::kCreate &&
      goal_.claim.operation != Operation::kSearch) {
    if (session_.screen()->ScrollsVertically()) session_.Scan(shows_item);
    OpenDrawer();
  } else if (ui::IsWebPage(*session_.screen())) {
    // A page's own commands are at its top, and scroll away with it.
    session_.ScrollToTop();
  }
  start_ = before_ = session_.screen()->image.empty()
                         ? session_.Look(Detail::kWithPixels)
                         : session_.screen();
}

Verdict Attempt::Run(plan::Planner& planner, base::Deadline deadline) {
  Begin();
  // A title that leads to another site is not tapped.
  if (goal_.claim.operation == Operation::kRead &&
      std::ranges::any_of(start_->nodes, [&](const ui::Node& node) {
        return oracle::TextShows(node.text, goal_.claim.item) &&
               ui::LeadsOutward(*start_, node);
      })) {
    if (const std::optional<Verdict> verdict = JudgeRowAsWhole())
      return *verdict;
  }
  while (steps_.size() < kMostSteps && !deadline.passed()) {
    if (FillGivenField()) continue;
    session_.Await(kWidgetPatience, [&](const ui::ScreenPtr& screen) {
      return planner.IsReady(goal_, screen, steps_);
    });
    if (planner.needs_pixels() && session_.screen()->image.empty())
      session_.Look(Detail::kWithPixels);
    std::optional<ui::Action> action =
        planner.Next(goal_, session_.screen(), steps_,
                     base::Deadline(deadline.left() + std::chrono::seconds(5)));
    if (!action) break;
    // Any page on the way to a form may turn out to be the list.
    if (goal_.claim.operation == Operation::kCreate && !acted() &&
        action->kind != Kind::kType && action->screen->image.empty() &&
        !action->screen->IsPopup()) {
      session_.Look(Detail::kWithPixels);
      action = session_.Relocate(*action).value_or(*action);
    }
    Perform(*action);
    if (!session_.IsInApp()) return Verdict::kInconclusive;
    if (const std::optional<Verdict> verdict = Judge(false))
      return Finish(*verdict);
  }
  return steps_.empty() ? Verdict::kInconclusive
                        : Finish(Judge(true).value_or(Verdict::kInconclusive));
}

Verdict Attempt::RunOwn(const std::function<void()>& steps) {
  Begin();
  const size_t start = session_.position();
  steps();
  for (ui::Action& action : session_.Actions(start)) {
    action.text = session_.Mask(action.text);
    if (!steps_.empty()) steps_.back().after = action.screen;
    steps_.push_back({action, nullptr});
  }
  session_.Look();
  AwaitBackend();
  if (!steps_.empty()) steps_.back().after = session_.screen();
  for (const plan::Step& step : steps_) Listen(*step.after);
  return Finish(JudgeOwn());
}

bool Attempt::acted() const {
  return plan::FindTyping(goal_, steps_) != steps_.end() ||
         (goal_.claim.operation == Operation::kDelete &&
          std::ranges::any_of(steps_, plan::AsksToDelete));
}

void Attempt::Perform(const ui::Action& action) {
  // The step is listed even if it crashes the app.
  steps_.push_back({action, action.screen});
  steps_.back().action.text = session_.Mask(action.text);
  const std::optional<std::string> held = session_.Perform(action);
  constexpr size_t kShortestTitle = 4;
  if (held && action.text == goal_.text() && held->size() >= kShortestTitle &&
      oracle::TextShows(action.text, *held))
    goal_.text() = *held;
  steps_.back().after = session_.screen();
  Listen(*session_.screen());
  AwaitBackend();
  steps_.back().after = session_.screen();
}

// The test's own values are typed wherever their fields show, whoever plans.
bool Attempt::FillGivenField() {
  const Operation operation = goal_.claim.operation;
  const ui::ScreenPtr screen = session_.screen();
  if (operation != Operation::kCreate &&
      (operation != Operation::kUpdate || !acted()))
    return false;
  // A form that has been sent and has stayed is empty again.
  if (acted() && plan::FieldHolding(*screen, goal_.text()) == nullptr &&
      oracle::IsSamePage(*screen, *before_))
    return false;
  for (const auto& [query, value] : goal_.fields) {
    for (const ui::Node* const field : query.FindAll(*screen)) {
      const bool is_title =
          acted() ? oracle::TextShows(field->Value(), goal_.text())
                  : plan::Name(*screen, *field).Means(plan::Meaning::kTitle);
      if (!field->editable || is_title ||
          plan::WasTypedInto(*screen, *field, steps_) ||
          field->Value() == session_.Mask(value))
        continue;
      Perform({Kind::kType, screen, field->index, value});
      steps_.back().given = true;
      return true;
    }
  }
  return false;
}

// Apps often list their folders, labels and lists in a drawer. Opening it
// refreshes nothing.
void Attempt::OpenDrawer() {
  const ui::ScreenPtr screen = session_.screen();
  const auto lacks = [&](const std::string& title) {
    return oracle::FindRows(*screen, title).empty();
  };
  if (!lacks(goal_.claim.item) || !lacks(goal_.claim.value) ||
      !lacks(goal_.claim.bystander) || !OpenDrawerFor(session_, goal_.noun))
    return;
  drawer_ = session_.screen();
}

void Attempt::CloseDrawer() {
  const ui::ScreenPtr drawer = std::exchange(drawer_, nullptr);
  if (drawer == nullptr ||
      drawer->nodes.size() != session_.screen()->nodes.size())
    return;
  session_.Perform({Kind::kBack, session_.screen(), -1, ""});
  // Not every app closes its drawer on Back.
  if (!session_.IsInApp()) session_.Relaunch();
}

// An indicator that never goes is waited for once.
void Attempt::AwaitBackend() {
  if (!stalled_) stalled_ = !session_.AwaitBackend(*start_);
  Listen(*session_.screen());
}

void Attempt::Listen(const ui::Screen& screen) {
  const auto note = [&](const std::string& message, bool is_message) {
    const bool trouble = plan::Says(message, plan::Meaning::kNetworkTrouble);
    if (trouble) obstacle_ = "the app said " + base::Quote(message, 160);
    if ((trouble || is_message) &&
        std::ranges::find(messages_, message) == messages_.end())
      messages_.push_back(message);
  };
  if (!screen.toast.empty()) note(screen.toast, true);
  for (const ui::Node& node : screen.nodes) {
    if (!node.error.empty()) note(node.error, true);
    const bool is_message = base::Contains(node.id, "snackbar_text") ||
                            base::Contains(node.id, "textinput_error");
    const auto was_there = [&] {
      return std::ranges::find(start_->nodes, node.text, &ui::Node::text) !=
             start_->nodes.end();
    };
    if (!node.text.empty() && !node.editable && (is_message || !was_there()))
      note(node.text, is_message);
  }
}

Verdict Attempt::Finish(Verdict verdict) {
  if (verdict == Verdict::kPass) {
    CloseDrawer();
    return verdict;
  }
  if (stalled_ && obstacle_.empty())
    obstacle_ =
        "the app was still waiting or showing progress after half a minute";
  return obstacle_.empty() ? verdict : Verdict::kInconclusive;
}

}  // namespace screenproof::check
