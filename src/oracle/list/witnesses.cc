// The witnesses against a create, an update or a delete.

#include "oracle/list/witnesses.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/altered_text.h"
#include "oracle/list/postcondition.h"
#include "oracle/list/progress.h"
#include "oracle/list/titles.h"
#include "ui/compare.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

using base::Quote;
using words::Meaning;
using Need = Ruling::Need;
using State = Outcome::State;
using StepKind = ui::Step::Kind;

bool Lists(const ui::Survey& survey, const std::string& title) {
  return survey.PageShowing(title).has_value();
}

bool IsDoubled(const ListEvidence& evidence, const Outcome& outcome) {
  const Claim& claim = evidence.claim;
  const ui::Trace& steps = evidence.steps;
  const auto typing = FindTyping(claim, steps);
  if (typing == steps.end()) return false;
  const auto sends =
      std::count_if(typing, steps.end(), [&](const ui::Moment& moment) {
        if (!moment.Is(StepKind::kTap)) return moment.Is(StepKind::kEnter);
        // A picker's own buttons do not send the form.
        const ui::Name name(*moment.before, *moment.node());
        return ui::FieldHolding(*moment.before, claim.text()) != nullptr &&
               (name.Sends() || name.Means(Meaning::kCreate) ||
                !name.has_label() ||
                ui::FieldHolding(*moment.after, claim.text()) == nullptr);
      });
  if (sends > 1) return false;
  if (outcome.state == State::kBroken)
    return Lists(evidence.after, claim.bystander) || claim.bystander.empty();
  // The item's own editor, saved once, has left the old row beside the new.
  const auto copies = [](const ui::Moment& moment) {
    return moment.Is(StepKind::kTap) &&
           ui::Name(*moment.before, *moment.node()).Means(Meaning::kCreate);
  };
  return claim.Is(Operation::kUpdate) && Lists(evidence.after, claim.value) &&
         SendingStep(claim, steps) > 0 &&
         ui::TextShows(typing->node()->Value(), claim.item) &&
         ui::FieldHolding(*evidence.page, claim.item) == nullptr &&
         std::ranges::none_of(steps, copies);
}

std::optional<Ruling> JudgeAlteredText(const ListEvidence& evidence) {
  const std::string& title = evidence.claim.text();
  if (title.empty() || Lists(evidence.after, title)) return std::nullopt;
  std::vector<ui::ScreenPtr> before = evidence.before.pages;
  before.push_back(evidence.page);
  std::optional<AlteredText> altered;
  // A row that was never read before need not be new.
  const size_t pages =
      evidence.before.is_whole && before.size() > 1
          ? evidence.after.pages.size()
      : evidence.page->ScrollsVertically() && evidence.after.pages.size() > 1
          ? 0
          : 1;
  for (size_t i = 0; i < pages && !altered; ++i)
    altered = FindAlteredText(before, *evidence.after.pages[i], title);
  if (!altered || altered->kind == AlteredText::Kind::kParsed)
    return std::nullopt;
  const std::string& shown = altered->node->text;
  const std::string seen =
      fmt::format("the new row shows {}, although the field held {}",
                  Quote(shown), Quote(title));
  Ruling failure = Failing(evidence, seen);
  failure.row = shown;
  if (altered->kind == AlteredText::Kind::kGarbled) return failure;
  if (!evidence.opened) return Needing(Need::kOpenRow, shown);
  if (*evidence.opened == nullptr) return std::nullopt;
  const ui::Screen& opened = **evidence.opened;
  if (std::ranges::any_of(opened.nodes, [&](const ui::Node& node) {
        return ui::TextShows(node.text, title);
      }))
    return Needing(Need::kShorterTitle, shown);
  // A last word that is gone whole may have been read as a date or an amount.
  if (ui::FieldHolding(opened, shown) == nullptr ||
      (shown.size() < title.size() && title[shown.size()] == ' '))
    return std::nullopt;
  failure.judgement.findings.front().evidence +=
      ", and its editor has lost the end too";
  return failure;
}

// Whether the button that sent the change was the last step, and led to the
// list.
bool LedToList(const ListEvidence& evidence) {
  return SendingStep(evidence.claim, evidence.steps) ==
             std::ssize(evidence.steps) &&
         std::ranges::none_of(evidence.steps, [](const ui::Moment& moment) {
           return moment.step.SwipesSideways();
         });
}

// A Delete that leaves the item's page open may have removed a part of the
// item, such as its reminder. It has not if it asked about no such part, or if
// it is a button with that word on it and changed nothing at all.
bool WasAboutItem(const ListEvidence& evidence) {
  const ui::Trace& steps = evidence.steps;
  const int sending = SendingStep(evidence.claim, steps);
  if (sending == 0 || std::any_of(steps.begin() + sending, steps.end(),
                                  [](const ui::Moment& moment) {
                                    return !moment.Is(StepKind::kBack);
                                  }))
    return false;
  const ui::Moment& sent = steps[sending - 1];
  const bool was_confirmed =
      sending > 1 && AsksToDelete(steps[sending - 2]) && sent.before->IsPopup();
  if (!was_confirmed)
    return !sent.ChangedScreen() && !sent.before->TextsIn(*sent.node()).empty();
  const words::Words question =
      words::Noun(evidence.noun)
          .Without(base::Words(base::Join(
              sent.before->TextsIn(sent.before->RootOf(*sent.node())), " ")));
  return !words::Has(question, Meaning::kSideKind) &&
         !words::Has(question, Meaning::kDate);
}

// The label of a control that says just what was asked for, and that the app
// took without a word. Empty if there is none.
std::string PlainControlUsed(const ListEvidence& evidence) {
  const Claim& claim = evidence.claim;
  const ui::Trace& steps = evidence.steps;
  const bool deletes = claim.Is(Operation::kDelete);
  const auto first = deletes ? std::ranges::find_if(steps, AsksToDelete)
                             : FindTyping(claim, steps);
  std::string label;
  for (auto moment = first; moment != steps.end(); ++moment) {
    if (!moment->Is(StepKind::kTap)) continue;
    const ui::Name name(*moment->before, *moment->node());
    const Meaning meaning = deletes ? Meaning::kDelete : Meaning::kSave;
    if (label.empty() &&
        (name.LabelMeans(meaning) ||
         (!deletes && name.LabelMeans(Meaning::kCreate))) &&
        name.Unrelated({meaning, Meaning::kCreate}, words::Noun(evidence.noun))
            .empty())
      label = moment->step.target->label;
  }
  // The app may have said why not, or have asked for more, as for rows to tick.
  const bool was_answered =
      std::any_of(first, steps.end(), [&](const ui::Moment& moment) {
        return std::ranges::any_of(
            moment.messages, [](const std::string& message) {
              return !words::Says(message, Meaning::kDeleted) &&
                     !words::Says(message, Meaning::kSaved);
            });
      });
  const bool is_as_before = ui::Same(
      *evidence.page, *evidence.after.pages.front(), ui::Level::kControls);
  return (LedToList(evidence) || (deletes && WasAboutItem(evidence))) &&
                 !was_answered && is_as_before
             ? label
             : "";
}

// A new title may be in another tab, or be stored and shown under another name.
bool WasNeverStored(const ListEvidence& evidence) {
  const std::optional<ui::Stored>& after = *evidence.stored_after;
  if (!after || !after->is_whole || evidence.data_may_have_left ||
      after->Holds(evidence.claim.text()))
    return false;
  // Unless nothing was written at all, the storage must be shown to be
  // readable.
  if (evidence.stored_before &&
      evidence.stored_before->records == after->records)
    return true;
  return std::ranges::any_of(
      ui::FindDataLists(*evidence.page), [&](const ui::List& list) {
        return std::ranges::any_of(list.rows, [&](const ui::ListRow& row) {
          constexpr size_t kShortestTelling = 6;
          return row.texts.front().size() >= kShortestTelling &&
                 after->Holds(row.texts.front());
        });
      });
}

Ruling JudgeNoEffect(const ListEvidence& evidence, const std::string& seen) {
  const Claim& claim = evidence.claim;
  const EarlierRuns& earlier = evidence.earlier;
  Ruling in_vain = Undecided(seen);
  in_vain.was_in_vain = true;
  if (!evidence.split.empty() && !earlier.work_at_full_size) {
    in_vain.need = Need::kRepeatAtFullSize;
    return in_vain;
  }
  if (earlier.work_at_full_size == true)
    return Failing(
        evidence,
        fmt::format(
            "{}, twice, in {}, although the same steps work at full size", seen,
            evidence.split));
  const std::string control = PlainControlUsed(evidence);
  if (control.empty()) return in_vain;
  if (!claim.Is(Operation::kDelete)) {
    if (!evidence.stored_after) return Needing(Need::kStorage);
    if (!WasNeverStored(evidence) ||
        (claim.Is(Operation::kCreate) && evidence.lives_in_memory))
      return in_vain;
  }
  if (!earlier.were_in_vain) {
    in_vain.need = Need::kRepeat;
    return in_vain;
  }
  if (evidence.may_miss_messages) {
    Ruling unheard = Undecided(
        fmt::format("{}: {} does nothing, or the app refuses with a toast. Set "
                    "SCREENPROOF_UIAUTOMATOR2, which shows toasts",
                    seen, Quote(control)));
    unheard.is_final = true;
    return unheard;
  }
  return Failing(
      evidence,
      fmt::format(
          "{}, twice, also after half a minute{}: {} does nothing{}", seen,
          evidence.relaunched ? " and a relaunch" : "", Quote(control),
          claim.Is(Operation::kDelete) ? ""
                                       : ", and the title was never stored"));
}

Ruling CompareWithRelaunch(const ListEvidence& evidence,
                           const Outcome& outcome) {
  const Claim& claim = evidence.claim;
  const ui::Survey& after = evidence.after;
  const bool lost_every_row =
      outcome.state == State::kBroken && !Lists(after, claim.item) &&
      !Lists(after, claim.text()) && !Lists(after, claim.bystander);
  // Such a page may be another tab.
  if (lost_every_row && !LedToList(evidence)) return Undecided(outcome.seen);
  if (!evidence.relaunched) return Needing(Need::kRelaunch);
  const ui::Survey& now = *evidence.relaunched;
  if (now.pages.empty()) return Undecided(outcome.seen);
  const Outcome relaunched =
      CheckPostcondition(claim, *evidence.page, now.pages);
  if (relaunched.holds() &&
      (!claim.Is(Operation::kDelete) || !claim.bystander.empty() ||
       evidence.on_results || !evidence.lives_in_memory))
    return Failing(
        evidence,
        fmt::format("{}. After a relaunch into the same list, {}: the app "
                    "stored the change and did not show it{}",
                    outcome.seen, relaunched.seen,
                    evidence.on_results ? " in the search's results" : ""));
  if (outcome.state == State::kNoEffect)
    return JudgeNoEffect(evidence, outcome.seen);
  // A page of open items or of recent ones loses all at a relaunch.
  const bool kept_its_rows = !Lists(after, claim.text()) ||
                             Lists(now, claim.text()) ||
                             evidence.lives_in_memory;
  if (relaunched.state != State::kBroken || claim.Is(Operation::kCreate) ||
      !kept_its_rows || Lists(now, claim.bystander) || !after.is_whole ||
      (lost_every_row &&
       !ui::Same(*now.pages.front(), *evidence.page, ui::Level::kControls)))
    return Undecided(outcome.seen);
  return Failing(
      evidence,
      outcome.seen + (Lists(now, claim.item)
                          ? " for good, and " + Quote(claim.item) +
                                " stays: the app changed the wrong item"
                          : " for good: the app changed more than its item"));
}

// What is also in a second comparison. A text that has changed again changes by
// itself.
std::vector<RowDamage> Lasting(std::vector<RowDamage> damage,
                               const OtherRows& second) {
  std::erase_if(damage, [&](const RowDamage& one) {
    return std::ranges::any_of(second.damage, [&](const RowDamage& other) {
      return other.texts == one.texts && !one.is_gone() && other.to != one.to;
    });
  });
  return damage;
}

std::string DescribeCompared(const OtherRows& others,
                             const ui::Survey& before) {
  if (before.pages.empty())
    return "the list was not seen before the operation, so its other rows were "
           "not compared";
  const std::string kept =
      others.compared == 0 ? "the list has no other row"
      : others.compared - others.pushed_out.size() == 1
          ? "the other row is unchanged"
          : fmt::format("{} other rows are unchanged",
                        others.compared - others.pushed_out.size());
  const std::string left_out =
      others.left_out == 0 ? ""
      : others.left_out > 0
          ? fmt::format(", and {} more were left out", others.left_out)
          : ", and the rest of the list was left out";
  return kept + left_out +
         (others.pushed_out.empty()
              ? ""
              : fmt::format(
                    ", and {} left the end of a list that keeps its length",
                    Quote(others.pushed_out.front().texts.front())));
}

}  // namespace

Ruling JudgeOtherRows(const ListEvidence& evidence, const ui::Survey& now) {
  const Claim& claim = evidence.claim;
  const OtherRows others = CompareOtherRows(claim, evidence.before, now);
  std::vector<RowDamage> damage = others.damage;
  // Only the storage tells a list of the newest few from one that drops a row.
  if (!others.pushed_out.empty() && evidence.stored_before) {
    if (!evidence.stored_after) return Needing(Need::kStorage);
    const std::string& title = others.pushed_out.front().texts.front();
    const ui::Stored& after = **evidence.stored_after;
    if (after.is_whole && evidence.stored_before->Holds(title) &&
        !after.Holds(title) && !evidence.data_may_have_left)
      damage.push_back(others.pushed_out.front());
  }
  // A test that runs beside this one removes its own items from a shared
  // server.
  std::erase_if(damage, [&](const RowDamage& one) {
    return evidence.data_may_have_left &&
           std::ranges::any_of(one.texts, &IsTestTitle) &&
           !ui::ListRow{nullptr, one.texts}.Shows(claim.bystander);
  });
  const bool is_first_look = &now == &evidence.after;
  if (!damage.empty() && is_first_look) {
    if (!evidence.has_waited()) return Needing(Need::kPatience);
    damage = Lasting(damage, CompareOtherRows(claim, evidence.before,
                                              *evidence.before_waiting));
  }
  if (!damage.empty() && (!evidence.lives_in_memory || !claim.kind().changes)) {
    if (!evidence.relaunched) return Needing(Need::kRelaunch);
    const OtherRows other_look =
        CompareOtherRows(claim, evidence.before,
                         is_first_look ? *evidence.relaunched : evidence.after);
    if (is_first_look) {
      damage = Lasting(damage, other_look);
    } else {
      // Many a text is worked out anew at each launch.
      std::erase_if(damage, [](const RowDamage& one) {
        return !one.is_gone() && one.to.empty();
      });
      std::erase_if(damage, [&](const RowDamage& one) {
        return !one.is_gone() && !(evidence.stored_before &&
                                   evidence.stored_before->Holds(one.from));
      });
    }
  }
  if (damage.empty())
    return {ui::Judgement::Saw(DescribeCompared(others, evidence.before))};

  std::string seen = damage.front().ToString();
  if (damage.size() > 1)
    seen += fmt::format(", and {} more rows are gone or changed",
                        damage.size() - 1);
  if (!evidence.obstacle.empty() ||
      !ui::Same(*evidence.before.pages.front(), *now.pages.front(),
                ui::Level::kList) ||
      ui::IsFiltered(*now.pages.front()))
    return Undecided(seen);
  Ruling ruling = Failing(
      evidence, fmt::format("{}{}: the app changed more than its item",
                            is_first_look ? "" : "after a relaunch, ", seen));
  ruling.damage = std::move(damage);
  return ruling;
}

Ruling FindWitness(const ListEvidence& evidence, const Outcome& outcome) {
  const Claim& claim = evidence.claim;
  // A swipe may only have uncovered a button, or done nothing at all.
  if (!evidence.is_last_chance && evidence.steps.back().step.SwipesSideways() &&
      outcome.state == State::kNoEffect)
    return {ui::Judgement::CouldNotTell(outcome.seen), Need::kMoreSteps};
  if (!evidence.has_waited()) return Needing(Need::kPatience);
  if (!claim.bystander.empty() && !evidence.on_results &&
      !Lists(evidence.before, claim.bystander))
    return Undecided(outcome.seen +
                     ", but it was not in this list before either");
  const ui::Screen& after = *evidence.after.pages.front();
  if (!ui::Same(after, *evidence.page, ui::Level::kList) ||
      !evidence.obstacle.empty() ||
      (!evidence.on_results && ui::IsFiltered(after)))
    return Undecided(outcome.seen);
  if (IsDoubled(evidence, outcome))
    return Failing(evidence,
                   outcome.seen + ", although the form was sent once");
  if (std::optional<Ruling> ruling = JudgeAlteredText(evidence)) return *ruling;
  const bool rests_on_absence = outcome.state == State::kBroken ||
                                claim.Is(Operation::kCreate) ||
                                !Lists(evidence.after, claim.item);
  if (rests_on_absence && !evidence.after.is_whole)
    return Undecided(outcome.seen +
                     ", but the list goes on beyond what was read");
  if (evidence.steps_are_tests)
    return Failing(evidence, outcome.seen + " after the test's own steps");

  // A result that outlives its item often crashes the app when it is opened.
  const bool is_stale_result = evidence.on_results &&
                               claim.Is(Operation::kDelete) &&
                               Lists(evidence.after, claim.item) &&
                               SendingStep(claim, evidence.steps) > 0;
  if (is_stale_result && !evidence.opened)
    return Needing(Need::kOpenRow, claim.item);
  Ruling ruling = CompareWithRelaunch(evidence, outcome);
  if (!evidence.crash_on_opening || ruling.need == Need::kRelaunch)
    return ruling;
  return Failing(evidence, fmt::format("{}. On opening that row, {}",
                                       ruling.judgement.summary(),
                                       evidence.crash_on_opening->ToString()));
}

}  // namespace screenproof::oracle
