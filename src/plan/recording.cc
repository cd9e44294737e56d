#include "plan/recording.h"

#include <algorithm>
#include <random>

#include "base/secrets.h"
#include "base/text.h"
#include "plan/values.h"

namespace screenproof::plan {

namespace {

using Kind = ui::Step::Kind;

constexpr std::string_view kValueSlot = "${value}";
constexpr std::string_view kNumberSlot = "${number}";

// A query is a part of the item's title, so the title goes first.
std::string WithParameters(const std::string& text,
                           const oracle::Claim& claim) {
  return base::ReplaceAll(base::ReplaceAll(text, claim.item, kItemSlot),
                          claim.value, kValueSlot);
}

bool IsGiven(const Goal& goal, const ui::Moment& moment) {
  return moment.Is(Kind::kType) &&
         std::ranges::any_of(goal.fields, [&](const auto& field) {
           return field.second == moment.step.text;
         });
}

}  // namespace

Route Record(const Goal& goal, const ui::Trace& steps) {
  const oracle::Claim& claim = goal.claim;
  Route route;
  for (const ui::Moment& moment : steps) {
    const bool was_idle = !moment.Is(Kind::kTap) && !moment.Is(Kind::kType) &&
                          !moment.Is(Kind::kEnter) && !moment.ChangedScreen() &&
                          &moment != &steps.back();
    if (IsGiven(goal, moment) || was_idle ||
        ui::About(moment.step.kind).in_flow.empty())
      continue;
    ui::Step& step = route.emplace_back(moment.step);
    // A field may have kept less than it was given, and the goal has followed
    // it.
    step.text =
        step.text.starts_with(kLinkStart)
            ? std::string(kLinkStart) + std::string(kNumberSlot)
        : ui::TextShows(step.text, claim.text())
            ? std::string(claim.Is(oracle::Operation::kCreate) ? kItemSlot
                                                               : kValueSlot)
            : base::Mask(WithParameters(step.text, claim));
    if (step.Scrolls()) step.target.reset();
    if (step.target) {
      step.target->selector.reset();
      step.target->label = WithParameters(step.target->label, claim);
      if (!step.target->item.empty())
        step.target->item = WithParameters(step.target->item, claim);
    } else if (!step.Scrolls()) {
      step.page = ui::PageOf(*moment.before);
    }
  }
  return route;
}

ui::Step Fill(ui::Step step, const Goal& goal) {
  constexpr unsigned kNumbers = 100'000;
  const auto fill = [&](std::string& text) {
    text = base::ReplaceAll(base::ReplaceAll(text, kItemSlot, goal.claim.item),
                            kValueSlot, goal.claim.value);
    if (base::Contains(text, kNumberSlot))
      text = base::ReplaceAll(
          text, kNumberSlot, std::to_string(std::random_device{}() % kNumbers));
  };
  fill(step.text);
  if (step.target) {
    fill(step.target->label);
    fill(step.target->item);
  }
  return step;
}

bool TypesGoalText(const ui::Step& step) {
  return step.text == kItemSlot || step.text == kValueSlot;
}

}  // namespace screenproof::plan
