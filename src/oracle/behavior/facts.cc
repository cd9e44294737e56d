#include "oracle/behavior/facts.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "ui/input.h"
#include "ui/lists.h"
#include "words/lexicon.h"

namespace screenproof::oracle {

namespace {

class FactCollector {
 public:
  explicit FactCollector(const ui::Screen& screen)
      : screen_(screen), owner_(screen.nodes.size(), Owner::kPage) {}

  Facts Collect() {
    for (const ui::List& list : ui::FindDataLists(screen_)) {
      for (const ui::ListRow& row : list.rows)
        AddRow(*list.container, *row.node);
    }
    for (const ui::Node& node : screen_.nodes) {
      if (!node.bounds.empty() && !node.restless) AddWidget(node);
    }
    for (const std::string& key : ambiguous_) facts_.erase(key);
    return std::move(facts_);
  }

 private:
  enum class Owner { kPage, kSetting, kItem };

  void Add(const std::string& key, Fact fact) {
    if (!facts_.emplace(key, std::move(fact)).second) ambiguous_.insert(key);
  }

  void AddRow(const ui::Node& list, const ui::Node& row) {
    const auto parts = screen_.Subtree(row);
    const auto has_words = [](const ui::Node& part) {
      return !part.editable &&
             !base::Trim(base::WithoutDigits(part.text)).empty() &&
             !words::IsTime(part.text);
    };
    const auto title = std::ranges::find_if(parts, has_words);
    // The parts of a form are alike and aligned too.
    if (title == parts.end() ||
        std::ranges::any_of(parts, &ui::Node::editable) ||
        (ui::RoleOf(list) != ui::Role::kList && !row.clickable &&
         !row.long_clickable))
      return;
    const bool is_setting =
        !title->resource_name.empty() || title->id == "android:id/title";
    std::fill(owner_.begin() + row.index, owner_.begin() + row.end,
              is_setting ? Owner::kSetting : Owner::kItem);
    std::vector<std::string> others;
    for (const ui::Node& part : parts) {
      if (&part != &*title && !part.restless && !part.checkable &&
          !base::Trim(part.text).empty() && !words::IsTime(part.text))
        others.push_back(part.text);
    }
    if (is_setting && others.empty()) return;
    Add("row " + title->text,
        {is_setting ? Fact::Kind::kLabel : Fact::Kind::kRow, title->text,
         base::Join(others, ", "), &row, !is_setting});
  }

  void AddWidget(const ui::Node& node) {
    const bool is_of_item = owner_[node.index] == Owner::kItem;
    const std::string id(node.ShortId());
    if (node.editable) {
      const std::string name = node.hint.empty() ? id : node.hint;
      const std::string key = id.empty() && name.empty()
                                  ? std::to_string(nameless_fields_++)
                                  : id + " " + name;
      if (!node.password)
        Add("field " + key,
            {Fact::Kind::kField, name, std::string(node.Value()), &node});
    } else if (node.checkable) {
      const std::string name = NameOfToggle(node);
      Add(fmt::format("choice {} {}", id,
                      base::WithoutDigits(name).size() < 2
                          ? name
                          : base::WithoutDigits(name)),
          {Fact::Kind::kChoice, name.empty() ? id : name,
           node.checked ? "on" : "off", &node, is_of_item});
    } else if (ui::RoleOf(node) == ui::Role::kSlider &&
               !node.range_value.empty()) {
      Add("slider " + id,
          {Fact::Kind::kChoice, id, node.range_value, &node, is_of_item});
    } else if (node.selected &&
               (node.parent < 0 || !screen_[node.parent].selected) &&
               screen_.ControlOf(node) != nullptr) {
      const std::string name = screen_.LabelOf(node);
      if (!name.empty())
        Add("selected " + base::WithoutDigits(name),
            {Fact::Kind::kSelection, name, "selected", &node, is_of_item});
    } else if (owner_[node.index] == Owner::kPage &&
               !base::Trim(node.text).empty()) {
      AddLabel(node, id);
    }
  }

  void AddLabel(const ui::Node& node, const std::string& id) {
    const std::string pattern = base::WithoutDigits(node.text);
    const bool is_passing =
        base::Contains(id, "snackbar") || base::Contains(id, "textinput_");
    if (!is_passing && (!id.empty() || pattern != node.text))
      Add("label " + (id.empty() ? pattern : id),
          {Fact::Kind::kLabel, id, node.text, &node});
  }

  // A switch is named by the first text of its row, since its own may be "On".
  std::string NameOfToggle(const ui::Node& toggle) const {
    const ui::Node* const row = toggle.parent < 0 || toggle.clickable
                                    ? nullptr
                                    : screen_.ControlOf(screen_[toggle.parent]);
    const std::vector<std::string> texts = row == nullptr || row->IsScroller()
                                               ? std::vector<std::string>()
                                               : screen_.TextsIn(*row);
    return texts.empty() ? ui::CaptionOf(screen_, toggle) : texts.front();
  }

  const ui::Screen& screen_;
  std::vector<Owner> owner_;
  Facts facts_;
  std::set<std::string> ambiguous_;
  int nameless_fields_ = 0;
};

}  // namespace

std::string Fact::ToString() const {
  const std::string quoted = base::Quote(name, 50);
  switch (kind) {
    case Kind::kField:
      return fmt::format(
          "{} {}", name.empty() ? "the field" : "the field " + quoted,
          value.empty() ? "is empty" : "holds " + base::Quote(value));
    case Kind::kChoice:
    case Kind::kSelection:
      return fmt::format("{} is {}", quoted, value);
    case Kind::kLabel:
      return fmt::format("{} reads {}", name.empty() ? "a text" : quoted,
                         base::Quote(value));
    case Kind::kRow:
      break;
  }
  return fmt::format(
      "the row {} {}", quoted,
      value.empty() ? "is listed" : "shows " + base::Quote(value));
}

Facts FactsOf(const ui::Screen& screen) {
  return FactCollector(screen).Collect();
}

std::vector<Difference> Differences(const Facts& first, const Facts& second) {
  std::vector<Difference> all;
  for (const auto& [key, fact] : first) {
    const auto other = second.find(key);
    if (other == second.end()) {
      all.push_back({key, &fact, nullptr});
    } else if (other->second.value != fact.value) {
      all.push_back({key, &fact, &other->second});
    }
  }
  for (const auto& [key, fact] : second) {
    if (!first.contains(key)) all.push_back({key, nullptr, &fact});
  }
  // What the user entered comes first, and what follows from it later.
  std::ranges::stable_sort(all, {}, [](const Difference& one) {
    return std::pair(one.either().kind, one.either().value == "off");
  });
  return all;
}

std::vector<const Fact*> RowsAmong(const Facts& facts) {
  std::vector<const Fact*> rows;
  for (const auto& [key, fact] : facts) {
    if (fact.kind == Fact::Kind::kRow) rows.push_back(&fact);
  }
  std::ranges::sort(rows, {}, [](const Fact* row) { return row->node->index; });
  return rows;
}

const Fact* RowAround(const Facts& facts, const ui::Node& widget) {
  for (const auto& [key, fact] : facts) {
    if (fact.kind == Fact::Kind::kRow && fact.node->Holds(widget)) return &fact;
  }
  return nullptr;
}

}  // namespace screenproof::oracle
