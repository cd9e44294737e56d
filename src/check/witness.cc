// The part of Attempt that tells the app's faults from the planner's, and keeps
// the evidence.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "check/attempt.h"
#include "check/navigation.h"
#include "oracle/list/altered_text.h"
#include "plan/prompt.h"
#include "plan/values.h"
#include "plan/vocabulary.h"

namespace screenproof::check {
namespace {

using base::Quote;
using Kind = ui::Action::Kind;
using State = oracle::Outcome::State;
using oracle::Operation;
using plan::Meaning;

std::string DescribeRows(const ui::Screen& screen) {
  constexpr size_t kMostShown = 6;
  std::vector<std::string> rows;
  for (const oracle::Dum& list : oracle::FindDataLists(screen)) {
    for (const oracle::ListRow& row : list.rows)
      rows.push_back(Quote(base::Join(row.texts, " | "), 40));
  }
  if (rows.size() > kMostShown) {
    const size_t more = rows.size() - kMostShown;
    rows.erase(rows.begin() + kMostShown / 2, rows.end() - kMostShown / 2);
    rows.insert(rows.begin() + kMostShown / 2, fmt::format("({} more)", more));
  }
  return base::Join(rows, ", ");
}

}  // namespace

Verdict Attempt::FindWitness(const oracle::Outcome& outcome) {
  const ui::ScreenPtr after = session_.Look(Detail::kWithPixels);
  if (!oracle::IsSameList(*after, *before_) || !obstacle_.empty() || stalled_ ||
      (goal_.home == nullptr && plan::IsFiltered(*after)))
    return Verdict::kInconclusive;
  AddPanel("before", *before_, Tone::kMark);
  AddPanel("after", *after, Tone::kBad);
  if (IsDoubled(*after, outcome)) {
    seen_ = outcome.seen + ", although the form was sent once";
    return Verdict::kFail;
  }
  if (const std::optional<Verdict> verdict = JudgeAlteredText(after))
    return *verdict;
  const std::string crash = OpenStaleRow();
  const Verdict verdict = CompareAfterRelaunch(*after, outcome);
  if (verdict == Verdict::kInconclusive && crash.empty()) after_ = after;
  seen_ += crash;
  return crash.empty() ? verdict : Verdict::kFail;
}

bool Attempt::IsDoubled(const ui::Screen& after,
                        const oracle::Outcome& outcome) const {
  const auto typing = plan::FindTyping(goal_, steps_);
  const auto sends =
      std::count_if(typing, steps_.cend(), [](const plan::Step& step) {
        return step.action.kind == Kind::kTap ||
               step.action.kind == Kind::kEnter;
      });
  const size_t rows = goal_.claim.RowsShowing(after, goal_.text()).size();
  if (typing == steps_.end() || sends > 1) return false;
  if (outcome.state == State::kBroken) return rows > 1;
  // The item's own editor, saved once, has left the old row beside the new.
  const auto copies = [](const plan::Step& step) {
    return step.action.kind == Kind::kTap &&
           plan::Name(*step.action.screen, *step.action.node())
               .Means(Meaning::kCreate);
  };
  return goal_.claim.operation == Operation::kUpdate && rows == 1 &&
         SendingStep() > 0 &&
         oracle::TextShows(typing->action.node()->Value(), goal_.claim.item) &&
         plan::FieldHolding(*before_, goal_.claim.item) == nullptr &&
         std::ranges::none_of(steps_, copies);
}

std::optional<Verdict> Attempt::JudgeAlteredText(const ui::ScreenPtr& after) {
  using Altered = oracle::AlteredText::Kind;
  if (goal_.text().empty() || !oracle::FindRows(*after, goal_.text()).empty())
    return std::nullopt;
  const std::optional<oracle::AlteredText> altered =
      oracle::FindAlteredText(*before_, *after, goal_.text());
  if (!altered || altered->kind == Altered::kParsed) return std::nullopt;
  const std::string shown = altered->node->text;
  seen_ = fmt::format("the new row shows {}, although the field held {}",
                      Quote(shown), Quote(goal_.text()));
  panels_.back().outlines = {{altered->node->bounds, "altered", Tone::kBad}};
  if (altered->kind == Altered::kGarbled) return Verdict::kFail;

  session_.Perform({Kind::kTap, after, altered->node->index, ""},
                   Detail::kWithPixels);
  const ui::ScreenPtr opened = session_.screen();
  const auto shows = [&](const std::string& text) {
    return std::ranges::any_of(opened->nodes, [&](const ui::Node& node) {
      return oracle::TextShows(node.text, text);
    });
  };
  if (shows(goal_.text())) {
    const std::string title = std::exchange(goal_.text(), shown);
    if (Check({after}).state != State::kHolds) {
      goal_.text() = title;
      return std::nullopt;
    }
    seen_ = fmt::format("one row shows {}, and opens as {}", Quote(shown),
                        Quote(title));
    panels_.back().outlines = {{altered->node->bounds, "item", Tone::kGood}};
    GoBackTo(session_, *after, shown);
    return Verdict::kPass;
  }
  // A last word that is gone whole may have been read as a date or an amount.
  const std::string& title = goal_.text();
  if (plan::FieldHolding(*opened, shown) == nullptr ||
      (shown.size() < title.size() && title[shown.size()] == ' '))
    return std::nullopt;
  seen_ += ", and its editor has lost the end too";
  AddPanel("opened", *opened, Tone::kMark);
  return Verdict::kFail;
}

// A result that outlives its item often crashes the app when it is opened.
std::string Attempt::OpenStaleRow() {
  const std::vector<oracle::ListRow> rows =
      oracle::FindRows(*session_.screen(), goal_.claim.item);
  if (goal_.home == nullptr || goal_.claim.operation != Operation::kDelete ||
      rows.empty() || SendingStep() == 0)
    return "";
  try {
    session_.Perform(
        {Kind::kTap, session_.screen(), rows.front().node->index, ""});
    return "";
  } catch (const session::AppDied& death) {
    return fmt::format(". On opening that row, {}", death.what());
  }
}

Verdict Attempt::CompareAfterRelaunch(const ui::Screen& after,
                                      const oracle::Outcome& outcome) {
  const oracle::Claim& claim = goal_.claim;
  seen_ = outcome.seen;
  const bool lost_every_row = outcome.state == State::kBroken &&
                              oracle::FindRows(after, claim.item).empty() &&
                              oracle::FindRows(after, goal_.text()).empty() &&
                              oracle::FindRows(after, claim.bystander).empty();
  // Such a page may be another tab, unless the very button that sent the change
  // led to it.
  const bool led_here =
      SendingStep() == std::ssize(steps_) &&
      std::ranges::none_of(steps_, [](const plan::Step& step) {
        return step.action.kind >= Kind::kSwipeLeft;
      });
  if ((lost_every_row && !led_here) ||
      !RelaunchInto(session_, goal_.home != nullptr ? *goal_.home : after))
    return Verdict::kInconclusive;

  const oracle::Outcome relaunched = Observe(kPagePatience);
  const ui::Screen& now = *session_.screen();
  if (relaunched.state == State::kHolds) {
    seen_ += ". After a relaunch into the same list, " + relaunched.seen +
             ": the app stored the change and did not show it" +
             (goal_.home != nullptr ? " in the search's results" : "");
  } else if (outcome.state == State::kBroken &&
             relaunched.state == State::kBroken &&
             claim.operation != Operation::kCreate &&
             // A page of open items or of recent ones loses all at a relaunch.
             (oracle::FindRows(after, goal_.text()).empty() ||
              !oracle::FindRows(now, goal_.text()).empty()) &&
             oracle::FindRows(now, claim.bystander).empty() &&
             (!lost_every_row || oracle::HasSameControls(now, *before_))) {
    seen_ += oracle::FindRows(now, claim.item).empty()
                 ? " for good: the app changed more than its item"
                 : " for good, and " + Quote(claim.item) +
                       " stays: the app changed the wrong item";
  } else {
    return Verdict::kInconclusive;
  }
  AddPanel("relaunched", *session_.Look(Detail::kWithPixels), Tone::kGood);
  return Verdict::kFail;
}

Verdict Attempt::CheckPersistence() {
  const ui::ScreenPtr list =
      goal_.home != nullptr ? goal_.home : session_.screen();
  // An app may write only once its offer to undo has expired.
  session_.Pause(kUndoTime);
  if (!RelaunchInto(session_, *list)) {
    seen_ += ". After a relaunch the same list could not be found";
    return Verdict::kInconclusive;
  }
  const oracle::Outcome outcome = Observe(kListPatience);
  const bool holds = outcome.state == State::kHolds;
  seen_ += holds ? ", also after a relaunch"
                 : ". But after a relaunch into the same list, " +
                       outcome.seen + ": the app did not save the change";
  AddPanel("relaunched", *session_.Look(Detail::kWithPixels),
           holds ? Tone::kGood : Tone::kBad);
  return Finish(holds ? Verdict::kPass : Verdict::kFail);
}

int Attempt::SendingStep() const {
  const bool deletes = goal_.claim.operation == Operation::kDelete;
  const auto first = deletes ? std::ranges::find_if(steps_, plan::AsksToDelete)
                             : plan::FindTyping(goal_, steps_);
  int number = 0;
  for (auto step = first; step != steps_.end(); ++step) {
    if (step->action.kind != Kind::kTap) continue;
    const plan::Name name(*step->action.screen, *step->action.node());
    if (name.LabelMeans(Meaning::kCancel)) return 0;
    if (name.Means(deletes ? Meaning::kDelete : Meaning::kSubmit) ||
        name.Means(Meaning::kConfirm) ||
        (goal_.claim.operation == Operation::kCreate &&
         name.LabelMeans(Meaning::kCreate)))
      number = static_cast<int>(step - steps_.begin()) + 1;
  }
  return number;
}

std::optional<oracle::Dispute> Attempt::dispute() const {
  if (!sent_in_vain() || SendingStep() == 0) return std::nullopt;
  oracle::Dispute dispute{goal_.claim,   goal_.noun, {},
                          SendingStep(), before_,    after_};
  for (const plan::Step& step : steps_)
    dispute.steps.push_back(plan::DescribeStep(step));
  return dispute;
}

void Attempt::CollectEvidence() {
  if (panels_.empty())
    Conclude(Verdict::kFail,
             seen_.empty() ? "the steps did not lead back to the list" : seen_);
}

Verdict Attempt::Conclude(Verdict verdict, const std::string& seen) {
  seen_ = seen;
  // A preparation that goes well is not reported.
  if (verdict == Verdict::kPass && goal_.prepares) return verdict;
  AddPanel("before", *before_, Tone::kMark);
  AddPanel("after", *session_.Look(Detail::kWithPixels),
           verdict == Verdict::kPass ? Tone::kGood : Tone::kBad);
  return verdict;
}

void Attempt::AddPanel(const std::string& caption, const ui::Screen& screen,
                       Tone tone) {
  ui::Panel panel{caption, screen.image, {}};
  const oracle::Claim& claim = goal_.claim;
  for (const auto& [title, label] :
       {std::pair{claim.item, "item"},
        {claim.operation == Operation::kUpdate ? claim.value : "", "new title"},
        {claim.bystander, "bystander"}}) {
    for (const oracle::ListRow& row : claim.RowsShowing(screen, title))
      panel.outlines.push_back({row.node->bounds, label,
                                title == claim.bystander ? Tone::kMark : tone});
  }
  std::string rows = DescribeRows(screen);
  // A single card is no list, and is known only by its title.
  if (rows.empty())
    rows = panel.outlines.empty() ? "no rows" : "only the test's row";
  rows_.emplace_back(caption, rows);
  if (panel.outlines.empty() && tone == Tone::kBad) {
    const std::vector<oracle::Dum> lists = oracle::FindDataLists(screen);
    panel.outlines.push_back(
        {lists.empty() ? screen.Window() : lists.front().container->bounds, "",
         tone});
  }
  panels_.push_back(std::move(panel));
}

}  // namespace screenproof::check
