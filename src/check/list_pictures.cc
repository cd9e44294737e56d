#include "check/list_pictures.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/which_list.h"

namespace screenproof::check {

namespace {

using Tone = ui::Outline::Tone;

// Whose rows a picture is about, the first most of all, and their labels.
using Named = std::vector<std::pair<std::string, std::string>>;

Named NamedRows(const Trial& trial) {
  const oracle::Claim& claim = trial.evidence.claim;
  Named named;
  for (const oracle::RowDamage& damage : trial.ruling.damage)
    named.emplace_back(damage.texts.front(), "other row");
  if (!trial.ruling.row.empty())
    named.emplace_back(trial.ruling.row, "altered");
  if (claim.Is(oracle::Operation::kUpdate))
    named.emplace_back(claim.value, "new title");
  named.emplace_back(claim.item, "item");
  named.emplace_back(claim.bystander, "bystander");
  return named;
}

std::string DescribeRows(const ui::Screen& screen, const Named& named) {
  constexpr std::ptrdiff_t kMostShown = 5;
  constexpr size_t kLongestRow = 40;
  std::vector<ui::ListRow> rows;
  for (const ui::List& list : ui::FindDataLists(screen))
    rows.insert(rows.end(), list.rows.begin(), list.rows.end());
  auto focus = rows.end();
  for (const auto& [title, label] : named) {
    if (focus == rows.end())
      focus = std::ranges::find_if(rows,
                                   [&, &title = title](const ui::ListRow& row) {
                                     return row.Shows(title);
                                   });
  }
  const std::ptrdiff_t first =
      focus == rows.end()
          ? 0
          : std::clamp(
                focus - rows.begin() - kMostShown / 2, std::ptrdiff_t{0},
                std::max(std::ptrdiff_t{0}, std::ssize(rows) - kMostShown));
  const std::ptrdiff_t last = std::min(std::ssize(rows), first + kMostShown);
  std::vector<std::string> words;
  if (first > 0) words.push_back(fmt::format("({} more)", first));
  for (std::ptrdiff_t i = first; i < last; ++i)
    words.push_back(base::Quote(base::Join(rows[i].texts, " | "), kLongestRow));
  if (last < std::ssize(rows))
    words.push_back(fmt::format("({} more)", std::ssize(rows) - last));
  return base::Join(words, ", ");
}

ListView ViewOf(const std::string& caption, const ui::Screen& screen,
                const Named& named, Tone tone) {
  ui::Panel panel{caption, screen.image, {}};
  for (const auto& [title, label] : named) {
    for (const ui::ListRow& row : ui::FindRows(screen, title)) {
      if (std::ranges::count(panel.outlines, row.node->bounds,
                             &ui::Outline::bounds) == 0)
        panel.outlines.push_back({row.node->bounds, label,
                                  label == "bystander" ? Tone::kMark : tone});
    }
  }
  std::string rows = DescribeRows(screen, named);
  // A single card is no list, and is known only by its title.
  if (rows.empty())
    rows = panel.outlines.empty() ? "no rows" : "only the test's row";
  if (panel.outlines.empty() && tone == Tone::kBad) {
    const std::vector<ui::List> lists = ui::FindDataLists(screen);
    panel.outlines.push_back(
        {lists.empty() ? screen.Window() : lists.front().container->bounds, "",
         tone});
  }
  return {std::move(panel), std::move(rows)};
}

ListView RivalsView(const oracle::ListEvidence& evidence) {
  const ui::Screen& screen =
      *evidence.after
           .pages[evidence.after.PageShowing(evidence.claim.item).value_or(0)];
  ListView view{{"which list?", screen.image, {}}, "Add one of these options:"};
  for (const ui::Node* const list :
       oracle::FindRivalLists(screen, evidence.claim, evidence.noun)) {
    const std::string number = std::to_string(view.panel.outlines.size() + 1);
    view.panel.outlines.push_back({list->bounds, number, Tone::kWarning});
    view.rows +=
        fmt::format("\n       {}: InList({}), which shows {}", number,
                    ui::QueryFor(screen, *list).ToString(),
                    base::Quote(base::Join(screen.TextsIn(*list), ", "), 60));
  }
  return view;
}

}  // namespace

std::vector<ListView> ViewsOf(const Trial& trial) {
  const oracle::ListEvidence& evidence = trial.evidence;
  if (trial.ruling.has_rival_lists) return {RivalsView(evidence)};
  const Named named = NamedRows(trial);
  const bool passed = trial.verdict() == Verdict::kPass;
  const ui::Survey before = evidence.on_results || evidence.before.pages.empty()
                                ? ui::Survey{{evidence.page}}
                                : evidence.before;
  struct Look {
    const char* caption;
    const ui::Survey* survey;
    Tone tone;
  };
  std::vector<Look> looks = {
      {"before", &before, Tone::kMark},
      {"after", &evidence.after, passed ? Tone::kGood : Tone::kBad}};
  if (evidence.second_results && !passed)
    looks.push_back({"second search", &*evidence.second_results, Tone::kBad});
  if (evidence.list_again && !trial.ruling.damage.empty())
    looks.push_back({"the list again", &*evidence.list_again, Tone::kBad});
  if (evidence.relaunched)
    looks.push_back({"relaunched", &*evidence.relaunched,
                     passed ? Tone::kGood : Tone::kWarning});

  // Each list was read from its top in equal strokes, so one page is one
  // position.
  const size_t telling = trial.ruling.damage.empty() ? named.size() - 1 : 1;
  const auto page_in = [&](const ui::Survey& survey) -> std::optional<size_t> {
    for (size_t i = 0; i < telling; ++i) {
      if (const std::optional<size_t> page = survey.PageShowing(named[i].first))
        return page;
    }
    return std::nullopt;
  };
  std::optional<size_t> place;
  for (const Look& look : looks) place = place ? place : page_in(*look.survey);
  std::vector<ListView> views;
  for (const auto& [caption, survey, tone] : looks) {
    if (survey->pages.empty() || survey->pages.front() == nullptr) continue;
    size_t page = std::min(place.value_or(0), survey->pages.size() - 1);
    if (!page_in({{survey->pages[page]}}))
      page = page_in(*survey).value_or(page);
    views.push_back(ViewOf(caption, *survey->pages[page], named, tone));
  }
  for (const oracle::WrongValue& wrong : trial.ruling.wrong_values) {
    if (&wrong == &trial.ruling.wrong_values.front() ||
        wrong.screen != (&wrong - 1)->screen)
      views.push_back({{"opened again", wrong.screen->image, {}}, ""});
    views.back().panel.outlines.push_back({wrong.bounds, "wrong", Tone::kBad});
  }
  if (passed && evidence.item && evidence.claim.kind().changes) {
    const std::vector<ui::ScreenPtr>& pages = evidence.item->editor.empty()
                                                  ? evidence.item->pages
                                                  : evidence.item->editor;
    if (!pages.empty())
      views.push_back({{"opened again", pages.front()->image, {}}, ""});
  }
  if (evidence.opened && *evidence.opened != nullptr && !passed)
    views.push_back(ViewOf("opened", **evidence.opened, named, Tone::kMark));
  return views;
}

std::vector<ui::Panel> PanelsOf(const Trial& trial) {
  std::vector<ui::Panel> panels;
  for (ListView& view : ViewsOf(trial)) panels.push_back(std::move(view.panel));
  return panels;
}

}  // namespace screenproof::check
