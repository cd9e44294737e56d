#include "check/display_report.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/secrets.h"
#include "base/text.h"
#include "check/wording.h"
#include "oracle/display/display_oracle.h"
#include "oracle/display/model_review.h"

namespace screenproof::check {
namespace {

ui::Panel FullSizePanel(const ui::Screen& full_size,
                        const std::vector<ui::Finding>& findings) {
  ui::Panel panel{"before", full_size.image, {}};
  for (const ui::Finding& finding : findings) {
    for (const int index : finding.full_size_nodes)
      panel.outlines.push_back(
          {full_size[index].bounds, "", ui::Outline::Tone::kGood});
  }
  return panel;
}

template <typename Entries>
auto FindEntry(Entries& entries, const std::string& id) {
  return std::ranges::find_if(entries, [&](const auto& entry) {
    return entry.sighting.defect.id == id;
  });
}

}  // namespace

void DisplayReport::SetPage(const ui::Screen& screen) {
  activity_ = screen.ShortActivity();
  page_ = oracle::PageShown(screen, oracle::FactsOf(screen));
  widgets_ = oracle::WidgetNames(screen, session_.typed());
}

void DisplayReport::Unchanged(const ui::WindowMode& mode,
                              const std::string& cause, bool is_one_of_many) {
  unchanged_.push_back(mode.name());
  Note(is_one_of_many ? "note" : "warning",
       mode.name() + " changed nothing on this screen" + cause);
}

ui::Defect DisplayReport::DefectOf(const ui::Finding& finding,
                                   const std::string& posture) const {
  ui::Defect defect{"",
                    session_.traits().package,
                    activity_,
                    finding.type,
                    finding.widget,
                    ledger_.test(),
                    posture,
                    page_.key};
  defect.id = ui::DefectId(defect);
  return defect;
}

bool DisplayReport::IsNewError(const ui::Finding& finding) const {
  const ui::Defect defect = DefectOf(finding, "");
  const auto entry = FindEntry(entries_, defect.id);
  return finding.is_error() && ledger_.baseline().Covering(defect) == nullptr &&
         (entry == entries_.end() || !entry->sighting.is_error);
}

session::Evidence::Look::Mark DisplayReport::MarkOf(
    const std::vector<ui::Sighting>& sightings) const {
  using Mark = session::Evidence::Look::Mark;
  Mark worst = Mark::kFine;
  for (const ui::Sighting& sighting : sightings)
    worst =
        std::max(worst, ledger_.baseline().Covering(sighting.defect) != nullptr
                            ? Mark::kAccepted
                        : sighting.is_error ? Mark::kDefect
                                            : Mark::kWarning);
  return worst;
}

void DisplayReport::Add(const ui::WindowMode& mode, const ui::Screen* full_size,
                        const ui::Screen& screen,
                        const ui::Judgement& judgement, bool scrolled) {
  const std::string where = fmt::format(
      "{} ({}x{}{}{})", mode.name(), screen.task.width(), screen.task.height(),
      session_.device().is_emulated() ? ", emulated by a size override" : "",
      scrolled ? ", scrolled" : "");
  ui::Sightings::Screen record;
  std::vector<size_t> news;
  bool shows_problem = !judgement.unjudged.empty();
  for (const ui::Finding& finding : judgement.findings) {
    const ui::Sighting sighting{DefectOf(finding, mode.name()),
                                finding.is_error(), finding.marks,
                                finding.evidence, finding.explanation};
    record.findings.push_back(sighting);
    for (const std::string& other : finding.others)
      ledger_.NoteSeen(
          DefectOf({.type = finding.type, .widget = other}, mode.name()));
    shows_problem |= IsNewError(finding);
    auto entry = FindEntry(entries_, sighting.defect.id);
    if (entry == entries_.end()) entry = entries_.emplace(entry);
    if (entry->postures.empty() ||
        (finding.is_error() && !entry->sighting.is_error)) {
      *entry = {sighting, {where}, finding.repeats.size(), ""};
      news.push_back(static_cast<size_t>(entry - entries_.begin()));
    } else if (entry->sighting.defect.posture != mode.name() &&
               entry->postures.back() != mode.name()) {
      entry->postures.push_back(mode.name());
    }
  }
  if (!judgement.unjudged.empty()) {
    Unjudged(fmt::format("the display was not checked in {}: {}.", where,
                         judgement.summary()));
  } else if (scrolled && news.empty()) {
    return;
  } else if (!scrolled && !judgement.seen.empty()) {
    all_.seen.push_back(where + ": " + judgement.summary() +
                        (std::ranges::count(unchanged_, mode.name()) > 0
                             ? ", but the posture changed nothing"
                             : ""));
    if (std::ranges::count(judged_, mode.name()) == 0)
      judged_.push_back(mode.name());
    ledger_.NoteChecked(DefectOf({}, mode.name()), widgets_);
  }

  session::Evidence& evidence = session_.evidence();
  std::vector<ui::Panel> panels = {
      oracle::MarkedPanel(where, screen, judgement.findings)};
  if (full_size != nullptr)
    panels.insert(panels.begin(),
                  FullSizePanel(*full_size, judgement.findings));
  const std::string picture =
      evidence.Save(fmt::format("display-{} {}", mode.name(), page_.name),
                    panels, shows_problem);
  if (judgement.unjudged.empty())
    evidence.AddLook(
        {page_.name, mode.name(), MarkOf(record.findings), picture});
  for (const size_t index : news) entries_[index].picture = picture;
  if (!judgement.unjudged.empty()) Note("picture", picture);
  // Such a screen is an example for `screenproof dataset`, also if it is
  // healthy.
  if (judgement.unjudged.empty() && !judgement.seen.empty() &&
      std::ranges::any_of(screen.nodes, [](const ui::Node& node) {
        return node.layout.paint.has_value();
      }))
    record.drawn_by = session_.traits().package;
  if (record.findings.empty() && record.drawn_by.empty()) return;
  record.picture = base::Path(picture).filename();
  if (!screen.image.empty()) {
    record.marked_picture = base::Path(picture).stem().string() + "-marks.png";
    record.table = base::Mask(oracle::ReviewTable(screen, mode.name()));
    base::WriteFile(evidence.folder() / record.marked_picture,
                    oracle::ReviewPicture(screen).EncodePng());
  }
  ledger_.Add(std::move(record), evidence);
}

std::string DisplayReport::Describe(const Entry& entry) const {
  const ui::Sighting& sighting = entry.sighting;
  std::string text = fmt::format("{} in {}: {}", sighting.defect.type,
                                 entry.postures.front(), sighting.evidence);
  std::vector<std::string> more = {"id " + sighting.defect.id};
  if (!sighting.marks.empty())
    more.push_back(fmt::format("mark {}", fmt::join(sighting.marks, " and ")));
  if (entry.repeats > 0)
    more.push_back(fmt::format("{} more like it", entry.repeats));
  if (entry.postures.size() > 1)
    more.push_back(
        "also in " +
        base::Join({entry.postures.begin() + 1, entry.postures.end()}, ", "));
  return fmt::format("{} [{}]", text, base::Join(more, "; "));
}

DisplayOutcome DisplayReport::Finish() {
  std::vector<std::pair<std::string, std::string>> lines;
  std::vector<ui::Sighting> sightings;
  std::string picture;
  int known = 0;
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    if (const ui::Decision* const decision =
            ledger_.baseline().Covering(entry->sighting.defect)) {
      ++known;
      lines.emplace_back(
          "known", Describe(*entry) + ": " + base::Quote(decision->reason));
    } else if (entry->sighting.is_error) {
      if (sightings.empty()) picture = entry->picture;
      sightings.push_back(entry->sighting);
      session_.evidence().AddNewFinding(entry->sighting.defect.id);
      all_.findings.push_back({entry->sighting.defect.type});
      lines.emplace_back("defect", Describe(*entry));
      lines.emplace_back("why", entry->sighting.explanation);
    } else {
      lines.emplace_back("warning", Describe(*entry));
    }
    if (entry + 1 == entries_.end() || entry[1].picture != entry->picture)
      lines.emplace_back("picture", entry->picture);
  }
  const size_t errors = sightings.size();
  Message message(all_);
  if (message.verdict() != Verdict::kInconclusive) {
    message.Add("Expected", "no display defect")
        .Add("Actual",
             errors > 0
                 ? fmt::format("{} defect{}", errors, errors == 1 ? "" : "s")
                 : fmt::format("none{}; {}",
                               known > 0 ? " but those of the baseline" : "",
                               base::Join(all_.seen, "; ")));
  }
  message.Add("screen", page_.name);
  if (errors > 0 && !all_.unjudged.empty()) Warn(all_.unjudged.front());
  lines.insert(lines.end(), remarks_.begin(), remarks_.end());
  for (const auto& [label, text] : lines) message.Add(label, text);
  return {message.Finish(session_),
          sightings,
          picture,
          all_.unjudged,
          page_.name,
          judged_,
          unchanged_};
}

}  // namespace screenproof::check
