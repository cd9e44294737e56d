#include "oracle/list/other_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "words/lexicon.h"

namespace screenproof::oracle {

namespace {

// At the limit, so many rows may have moved out of what was read.
constexpr int kMostShiftedRows = 3;

using Texts = std::vector<std::string>;

struct Entry {
  Texts texts;
  size_t page = 0;
  bool is_constant = false;
  // Its other texts, which change by themselves, without their digits.
  Texts unsteady = {};
  // Whether it may be higher than the overlap of two pages, and so never show
  // whole.
  bool is_tall = false;
};

// Each of the second is in the first.
bool Covers(Texts whole, const Texts& part) {
  return std::ranges::all_of(part, [&](const std::string& text) {
    const auto found = std::ranges::find(whole, text);
    return found != whole.end() && (whole.erase(found), true);
  });
}

// The test's own row, which says what the list and its items look like.
std::optional<ui::SurveyedRow> OwnRow(const Claim& claim,
                                      const ui::Survey& before,
                                      const ui::Survey& after) {
  for (const ui::Survey* const survey : {&after, &before}) {
    for (const std::string& title :
         {claim.title_after(), claim.item, claim.bystander}) {
      for (size_t i = 0; i < survey->pages.size(); ++i) {
        const std::vector<ui::ListRow> rows =
            claim.RowsShowing(*survey->pages[i], title);
        if (!rows.empty())
          return ui::SurveyedRow{survey->pages[i], rows.front(), i};
      }
    }
  }
  return std::nullopt;
}

bool IsOwn(const Claim& claim, const Texts& texts) {
  const ui::ListRow row{nullptr, texts};
  return row.Shows(claim.item) || row.Shows(claim.title_after());
}

std::vector<Entry> ItemsOf(const ui::Survey& survey,
                           const ui::SurveyedRow& own) {
  const ui::Screen& screen = *own.screen;
  std::vector<Entry> items;
  const ui::Node* const container = ui::ContainerOf(screen, *own.row.node);
  if (container == nullptr) return items;
  const std::vector<ui::List> lists = ui::FindLists(screen);
  const ui::ListRow* const listed = ui::RowHolding(lists, *own.row.node);
  const ui::Node& model = listed == nullptr ? *own.row.node : *listed->node;
  for (const auto& [page, row, number] :
       ui::RowsOf(survey, screen, *container)) {
    Texts texts = ui::SteadyTexts(*page, *row.node);
    if (texts.empty() || !ui::AreOfOneKind(screen, model, *page, *row.node))
      continue;
    Texts unsteady;
    for (const std::string& text : row.texts) {
      if (std::ranges::count(texts, text) == 0)
        unsteady.push_back(base::WithoutDigits(text));
    }
    items.push_back({std::move(texts), number,
                     std::ranges::all_of(page->Subtree(*row.node),
                                         [](const ui::Node& part) {
                                           return part.constant ||
                                                  part.text.empty();
                                         }),
                     unsteady,
                     row.node->bounds.height() * 4 > page->Window().height() ||
                         (row.node->is_web() &&
                          (row.node->bounds.top <= page->Window().top ||
                           row.node->bounds.bottom >= page->Window().bottom))});
  }
  return items;
}

bool HasDigit(const std::string& text) {
  return text.find_first_of("0123456789") != std::string::npos;
}

bool IsNumber(const std::string& text) {
  // A currency's code has three letters.
  constexpr int kMostLetters = 3;
  return HasDigit(text) && std::ranges::count_if(text, [](unsigned char c) {
                             return std::isalpha(c) != 0;
                           }) <= kMostLetters;
}

// A rank, a share of the whole, or a balance beside the row's own amount.
bool FollowsFromOthers(const Texts& old_row, const Texts& new_row,
                       const std::string& from, const std::string& to) {
  if (!IsNumber(from) || !IsNumber(to)) return false;
  const auto whole = [](const std::string& text) {
    return std::atoi(text.c_str() + text.find_first_of("0123456789"));
  };
  const bool is_rank =
      base::Words(from).size() == 1 && std::abs(whole(from) - whole(to)) == 1;
  return is_rank || base::Contains(from, "%") ||
         std::ranges::any_of(old_row, [&](const std::string& text) {
           return text != from && IsNumber(text) &&
                  base::Words(text).size() == base::Words(from).size() &&
                  std::ranges::count(new_row, text) > 0;
         });
}

// "3. Milk" is "2. Milk" when a row before it has gone.
bool DifferInRank(const std::string& a, const std::string& b) {
  const auto rest = [](const std::string& text) {
    return text.substr(
        std::min(text.size(), text.find_first_not_of("#0123456789")));
  };
  return rest(a) != a && rest(a) == rest(b) && !IsNumber(a);
}

// Nothing if the two differ only in what may change.
std::optional<RowDamage> ChangeBetween(const Entry& old_row,
                                       const Entry& new_row) {
  for (size_t i = 0; i < old_row.texts.size(); ++i) {
    const std::string& from = old_row.texts[i];
    if (std::ranges::count(new_row.texts, from) > 0 ||
        std::ranges::count(new_row.unsteady, base::WithoutDigits(from)) > 0)
      continue;
    const std::string to =
        new_row.texts.size() == old_row.texts.size() ? new_row.texts[i] : "";
    if (!DifferInRank(from, to) &&
        !FollowsFromOthers(old_row.texts, new_row.texts, from, to))
      return RowDamage{old_row.texts, from, to, old_row.page};
  }
  return std::nullopt;
}

// How many texts two rows share.
std::ptrdiff_t Likeness(const Texts& a, const Texts& b) {
  return std::ranges::count_if(a, [&](const std::string& text) {
    return std::ranges::any_of(b, [&](const std::string& other) {
      return other == text || DifferInRank(text, other);
    });
  });
}

// A list of one row, or of rows of several kinds, may not be found again.
bool AnyPageShows(const ui::Survey& survey, const Texts& texts) {
  return std::ranges::any_of(survey.pages, [&](const ui::ScreenPtr& page) {
    return std::ranges::any_of(
        ui::FindRows(*page, texts.front()), [&](const ui::ListRow& row) {
          return Covers(ui::SteadyTexts(*page, *row.node), texts);
        });
  });
}

bool ShowsInPieces(const ui::Survey& survey, const Texts& texts) {
  return std::ranges::all_of(texts, [&](const std::string& text) {
    return std::ranges::any_of(survey.pages, [&](const ui::ScreenPtr& page) {
      return std::ranges::count(page->nodes, text, &ui::Node::text) > 0;
    });
  });
}

int CountLeftOut(const ui::Survey& survey, const ui::SurveyedRow& own,
                 size_t read) {
  if (survey.is_whole && survey.pages.size() <= survey.compared_pages) return 0;
  const ui::Node* const list = ui::ContainerOf(*own.screen, *own.row.node);
  const int all = list == nullptr ? -1 : list->scrolling.rows;
  return all > static_cast<int>(read) ? all - static_cast<int>(read) : -1;
}

}  // namespace

std::string RowDamage::ToString() const {
  const std::string row = base::Quote(base::Join(texts, " | "), 60);
  if (is_gone()) return fmt::format("the other row, {}, is gone", row);
  return fmt::format("the other row, {}, now shows {} in place of {}", row,
                     to.empty() ? "nothing" : base::Quote(to),
                     base::Quote(from));
}

OtherRows CompareOtherRows(const Claim& claim, const ui::Survey& before,
                           const ui::Survey& after) {
  const std::optional<ui::SurveyedRow> own = OwnRow(claim, before, after);
  if (!own) return {};
  std::vector<Entry> old_rows = ItemsOf(before, *own);
  const std::vector<Entry> new_rows = ItemsOf(after, *own);
  const size_t rows_before = old_rows.size();
  // A row such as "No notes yet" goes with the first item.
  if (old_rows.size() == 1 &&
      (old_rows.front().is_constant ||
       words::Says(old_rows.front().texts.front(), words::Meaning::kNothing)))
    old_rows.clear();
  std::erase_if(old_rows,
                [&](const Entry& row) { return IsOwn(claim, row.texts); });
  const auto is_kept = [&](const Entry& row) {
    return std::ranges::any_of(new_rows,
                               [&](const Entry& now) {
                                 return Covers(now.texts, row.texts);
                               }) ||
           AnyPageShows(after, row.texts) ||
           (row.is_tall && ShowsInPieces(after, row.texts));
  };
  OtherRows others;
  others.left_out = CountLeftOut(after, *own, new_rows.size());
  // Where reading stopped, the rows may only have moved down.
  if (others.left_out != 0 || !before.is_whole) {
    for (int i = 0;
         i < kMostShiftedRows && !old_rows.empty() && !is_kept(old_rows.back());
         ++i)
      old_rows.pop_back();
  }
  others.compared = static_cast<int>(old_rows.size());

  std::vector<Entry> strangers = new_rows;
  std::erase_if(strangers, [&](const Entry& now) {
    return IsOwn(claim, now.texts) ||
           std::ranges::any_of(old_rows, [&](const Entry& row) {
             return Covers(now.texts, row.texts);
           });
  });
  std::vector<size_t> gone;
  for (size_t i = 0; i < old_rows.size(); ++i) {
    const Entry& row = old_rows[i];
    if (is_kept(row)) continue;
    const auto likest = std::ranges::max_element(
        strangers, {},
        [&](const Entry& now) { return Likeness(row.texts, now.texts); });
    if (likest == strangers.end() ||
        Likeness(row.texts, likest->texts) * 2 < std::ssize(row.texts)) {
      gone.push_back(i);
      continue;
    }
    if (std::optional<RowDamage> change = ChangeBetween(row, *likest))
      others.damage.push_back(*change);
    strangers.erase(likest);
  }
  const bool was_pushed =
      gone.size() == 1 && new_rows.size() >= rows_before && rows_before > 1 &&
      (gone.front() == 0 || gone.front() + 1 == old_rows.size());
  for (const size_t i : gone)
    (was_pushed ? others.pushed_out : others.damage)
        .push_back({old_rows[i].texts, "", "", old_rows[i].page});
  return others;
}

}  // namespace screenproof::oracle
