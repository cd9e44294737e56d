#include "ui/form.h"

#include <algorithm>

#include "base/text.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::ui {

namespace {

using Place = Form::Place;
using words::Meaning;

bool IsSameWindow(const Screen& a, const Screen& b) {
  return a.activity == b.activity && a.IsPopup() == b.IsPopup();
}

// An input with no name is known by its value, or by its place.
Entry* EntryFor(Form& form, const Input& input, const ScreenPtr& screen,
                bool has_scrolled) {
  const auto find = [&](auto fits) {
    const auto found =
        std::ranges::find_if(form.entries, [&](const Entry& entry) {
          return entry.screen != screen &&
                 entry.input.node->editable == input.node->editable &&
                 fits(entry);
        });
    return found == form.entries.end() ? nullptr : &*found;
  };
  Entry* entry = find([&](const Entry& one) { return one.IsNamedAs(input); });
  if (entry == nullptr && input.id.empty())
    entry = find([&](const Entry& one) {
      const Rect& old = one.input.node->bounds;
      const Rect& box = input.node->bounds;
      return one.input.id.empty() &&
             one.input.node->class_name == input.node->class_name &&
             ((!has_scrolled && form.Shows(one) &&
               form.screen->Window().width() == screen->Window().width() &&
               old.Contains(box.center_x(), box.center_y())) ||
              (one.input.kind == input.kind && one.input.value == input.value &&
               (one.was_entered() ||
                (one.input.label.empty() && input.label.empty()))));
    });
  return entry;
}

// Returns how many of the screen's inputs were known.
size_t Update(Form& form, const ScreenPtr& screen, bool has_scrolled) {
  size_t known = 0;
  if (form.screen == screen)
    return std::ranges::count(form.entries, screen, &Entry::screen);
  for (Input& input : InputsOf(*screen)) {
    Entry* const entry = EntryFor(form, input, screen, has_scrolled);
    if (entry == nullptr) {
      form.entries.push_back({.input = input,
                              .screen = screen,
                              .first_value = input.value,
                              .scrolls = form.scrolls});
      continue;
    }
    ++known;
    // A prompt goes when the field is filled, and what is typed says nothing
    // about the field.
    if (!entry->input.label.empty() || input.label == input.value)
      input.label = entry->input.label;
    input.kind = entry->input.kind;
    input.is_loose |= entry->input.is_loose;
    entry->input = std::move(input);
    entry->screen = screen;
    entry->scrolls = form.scrolls;
  }
  form.screen = screen;
  return known;
}

// The form on this screen, if it is still there with what was typed.
std::optional<Form> Continued(const Form& form, const ScreenPtr& screen,
                              const Moment& moment, bool was_on_input) {
  if (!IsSameWindow(*form.screen, *screen)) return std::nullopt;
  Form next = form;
  if (moment.Is(Step::Kind::kScrollDown) && moment.ChangedScreen())
    ++next.scrolls;
  if (moment.Is(Step::Kind::kScrollUp))
    next.scrolls = moment.ChangedScreen() ? std::max(0, next.scrolls - 1) : 0;
  const Node* const scroller = screen->MainScroller();
  next.has_shown_end |= moment.Is(Step::Kind::kScrollDown) &&
                        (!moment.ChangedScreen() || scroller == nullptr ||
                         scroller->scrolling.more_below == false);
  const size_t known = Update(next, screen, moment.step.Scrolls());
  const size_t shown = std::ranges::count(next.entries, screen, &Entry::screen);
  if (moment.step.Scrolls() && form.place == Place::kOnIt) return next;
  if (shown == 0 ? !Same(*form.screen, *screen, Level::kContent) ||
                       std::ranges::count(form.entries, form.screen,
                                          &Entry::screen) > 0
                 : known == 0)
    return std::nullopt;
  if (was_on_input) return next;
  bool had_field = false;
  bool has_field = false;
  bool is_emptied = false;
  for (size_t i = 0; i < form.entries.size(); ++i) {
    const Entry& old = form.entries[i];
    const Entry& now = next.entries[i];
    if (!old.input.node->editable) continue;
    if (old.was_entered() && next.Shows(now) &&
        now.input.value == old.input.value)
      return next;
    had_field |= form.Shows(old);
    has_field |= next.Shows(now);
    // As a form is that was sent and stays.
    is_emptied |= old.was_entered() && next.Shows(now);
  }
  return is_emptied || (had_field && !has_field) || known * 2 < shown
             ? std::nullopt
             : std::optional(next);
}

// The texts that have come since an earlier screen.
std::vector<const Node*> NewTexts(const Screen& earlier, const Screen& screen) {
  std::vector<const Node*> texts;
  for (const Node& node : screen.nodes) {
    if (!node.editable && !node.restless && !base::Words(node.text).empty() &&
        std::ranges::count(earlier.nodes, node.text, &Node::text) == 0)
      texts.push_back(&node);
  }
  return texts;
}

// An app points at a field by its error, by a new text right below or above it,
// or by naming it.
void NoteRefusal(Form& form, const Screen& before,
                 std::vector<std::string> messages) {
  constexpr int kFarthestDp = 32;
  const Screen& screen = *form.screen;
  ++form.refusals;
  for (Entry& entry : form.entries)
    entry.complaint = form.Shows(entry) ? entry.input.node->error : "";
  for (const Node* const text : NewTexts(before, screen)) {
    if (screen.ControlOf(*text) != nullptr &&
        !screen.ControlOf(*text)->editable)
      continue;
    const auto above =
        std::ranges::find_if(form.entries, [&](const Entry& entry) {
          const Rect& box = entry.input.node->bounds;
          return form.Shows(entry) &&
                 text->bounds.center_y() > box.center_y() &&
                 text->bounds.top < box.bottom + screen.Dp(kFarthestDp) &&
                 text->bounds.left < box.right && text->bounds.right > box.left;
        });
    if (above == form.entries.end()) {
      messages.push_back(text->text);
    } else if (above->complaint.empty()) {
      above->complaint = text->text;
    }
  }
  form.refusal = base::Join(messages, " ");
  if (std::ranges::any_of(form.entries, [](const Entry& entry) {
        return !entry.complaint.empty();
      }))
    return;
  const words::Words said = base::Words(form.refusal);
  // The share of its name that the message has.
  const auto mention = [&](const Entry& entry) {
    const words::Words name = words::Without(
        base::Words(entry.input.label.empty() ? entry.input.id
                                              : entry.input.label),
        {Meaning::kFiller, Meaning::kQualifier, Meaning::kWidget,
         Meaning::kChoose});
    return name.empty() ? 0.0
                        : static_cast<double>(std::ranges::count_if(
                              name,
                              [&](const std::string& word) {
                                return std::ranges::count(said, word) > 0;
                              })) /
                              static_cast<double>(name.size());
  };
  double most = 0;
  for (const Entry& entry : form.entries) most = std::max(most, mention(entry));
  for (Entry& entry : form.entries) {
    if (most > 0 && mention(entry) == most) entry.complaint = form.refusal;
  }
}

bool TriesToSend(const Moment& moment) {
  if (!moment.Is(Step::Kind::kTap) || moment.node() == nullptr)
    return moment.Is(Step::Kind::kEnter) && !moment.messages.empty();
  const Name name(*moment.before, *moment.node());
  return name.Sends() || name.Means(Meaning::kConfirm) ||
         name.Means(Meaning::kCreate) || name.Means(Meaning::kProceed) ||
         !moment.messages.empty();
}

// Options that show in the form's own window.
bool UnfoldsOptions(const Entry& entry, const Moment& moment) {
  return entry.input.kind == Input::Kind::kChoice &&
         moment.Is(Step::Kind::kTap) &&
         std::ranges::count_if(
             NewTexts(*moment.before, *moment.after), [&](const Node* text) {
               return moment.after->ControlOf(*text) != nullptr;
             }) > 1;
}

bool ListsWhatWasTyped(const Form& form, const Screen& screen) {
  return !screen.IsPopup() &&
         std::ranges::any_of(form.entries, [&](const Entry& entry) {
           return entry.was_entered() && entry.input.is_typed() &&
                  !FindRows(screen, entry.input.value).empty();
         });
}

// What was taken for an opener may have led to a form of its own.
bool BeginsAnother(const Form& form, const Moment& moment) {
  return moment.Is(Step::Kind::kType) &&
         std::ranges::none_of(form.entries, &Entry::was_entered);
}

Form Left(Form form) {
  form.place = Place::kLeft;
  form.steps_away = 0;
  return form;
}

Form AfterStepOnForm(Form form, const Moment& moment) {
  const Entry* const touched = moment.node() == nullptr || moment.step.Scrolls()
                                   ? nullptr
                                   : form.EntryOf(*moment.node());
  if (touched != nullptr) {
    form.picking = touched - form.entries.data();
    Entry& entry = form.entries[form.picking];
    ++entry.touches;
    if (moment.Is(Step::Kind::kType)) entry.typed.push_back(moment.step.text);
    entry.refusals_at_touch = form.refusals;
    entry.had_side_effect |= !moment.messages.empty();
  }
  std::optional<Form> next =
      Continued(form, moment.after, moment, touched != nullptr);
  if (touched == nullptr) {
    form.was_sent = TriesToSend(moment);
    if (!next) return Left(form);
    if (TriesToSend(moment))
      NoteRefusal(*next, *moment.before, moment.messages);
    return *next;
  }
  if (next && moment.after->Floating() == nullptr &&
      !UnfoldsOptions(*touched, moment)) {
    Entry& entry = next->entries[form.picking];
    entry.had_side_effect |= next->entries.size() > form.entries.size();
    entry.complaint = entry.input.node->error;
    return *next;
  }
  // A touch on a category may save the item.
  if (!next && (ListsWhatWasTyped(form, *moment.after) ||
                (form.origin && !form.origin->IsPopup() &&
                 Same(*form.origin, *moment.after, Level::kList))))
    return Left(form);
  if (next && touched->input.is_typed()) form = *next;
  form.entries[form.picking].had_side_effect |=
      form.entries[form.picking].input.kind == Input::Kind::kToggle;
  form.entries[form.picking].has_opened_picker = true;
  form.place = Place::kInPicker;
  form.steps_away = 0;
  return form;
}

Form AfterStepAway(Form form, const Moment& moment) {
  // An alert about the form takes one step to close, and a question before it
  // one more.
  constexpr int kLongestAlert = 2;
  ++form.steps_away;
  if (!form.is_open() &&
      (form.steps_away > kLongestAlert || !moment.before->IsPopup()))
    return form;
  std::optional<Form> next = moment.after->Floating() == nullptr
                                 ? Continued(form, moment.after, moment, false)
                                 : std::nullopt;
  if (!next)
    return form.is_open() && ListsWhatWasTyped(form, *moment.after) ? Left(form)
                                                                    : form;
  // A menu that was closed again has refused nothing.
  if (!form.is_open() && form.was_sent)
    NoteRefusal(*next, *form.screen,
                moment.before->TextsIn(moment.before->nodes.front()));
  next->place = Place::kOnIt;
  return *next;
}

}  // namespace

bool Entry::IsNamedAs(const Input& other) const {
  if (!input.id.empty() && !other.id.empty()) return input.id == other.id;
  return !input.label.empty() &&
         base::Fold(input.label) == base::Fold(other.label) &&
         input.node->editable == other.node->editable;
}

bool Form::Owns(const Entry& entry) const {
  const Node* const list = entry.screen->ScrollerOf(*entry.input.node);
  return list == nullptr || RoleOf(*list) != Role::kList || Scrolls(*list);
}

bool Form::Scrolls(const Node& scroller) const {
  return std::ranges::any_of(entries, [&](const Entry& entry) {
    const Node* const own = entry.screen->ScrollerOf(*entry.input.node);
    return own != nullptr &&
           (entry.input.node->editable || RoleOf(*own) != Role::kList) &&
           own->class_name == scroller.class_name && own->id == scroller.id;
  });
}

const Entry* Form::EntryOf(const Node& widget) const {
  const auto found = std::ranges::find_if(entries, [&](const Entry& entry) {
    if (!Shows(entry)) return false;
    if (entry.input.kind != Input::Kind::kGroup)
      return entry.input.node->Holds(widget);
    return std::ranges::any_of(
        OptionsOf(*screen, entry.input), [&](const Node* option) {
          return option->Holds(widget) ||
                 (widget.Holds(*option) && !widget.Holds(*entry.input.node));
        });
  });
  return found == entries.end() ? nullptr : &*found;
}

const Entry* Form::Holding(const std::string& title) const {
  for (const std::vector<Entry>* const page : {&entries, &earlier_entries}) {
    for (const Entry& entry : *page) {
      if (entry.input.node->editable && entry.touches > 0 &&
          TextShows(entry.input.value, title))
        return &entry;
    }
  }
  return nullptr;
}

std::string Form::Identity() const {
  std::string identity = PageOf(*first_screen);
  for (const Input& input : InputsOf(*first_screen))
    identity +=
        "|" + (input.id.empty() ? base::WithoutDigits(input.label) : input.id);
  return identity;
}

Form FormOn(const ScreenPtr& screen) {
  Form form;
  Update(form, screen, false);
  form.first_screen = screen;
  return form;
}

FormPtr FollowForm(std::span<const Moment> earlier, const Moment& moment) {
  const FormPtr last = earlier.empty() ? nullptr : earlier.back().form;
  if (moment.Is(Step::Kind::kRelaunch)) return nullptr;
  if (last != nullptr && last->place == Place::kOnIt) {
    // The screen may have changed by itself since.
    if (std::optional<Form> form = Continued(*last, moment.before, {}, false))
      return std::make_shared<const Form>(
          AfterStepOnForm(*std::move(form), moment));
  } else if (last != nullptr && last->place == Place::kInPicker &&
             !BeginsAnother(*last, moment)) {
    return std::make_shared<const Form>(AfterStepAway(*last, moment));
  }
  if (moment.node() != nullptr &&
      (moment.Is(Step::Kind::kTap) || moment.Is(Step::Kind::kType) ||
       moment.Is(Step::Kind::kSlide))) {
    Form form = FormOn(moment.before);
    if (const Entry* const entry = form.EntryOf(*moment.node());
        entry != nullptr && form.Owns(*entry)) {
      if (last != nullptr && last->steps_away == 0) {
        form.earlier_entries = last->earlier_entries;
        form.earlier_entries.insert(form.earlier_entries.end(),
                                    last->entries.begin(), last->entries.end());
      }
      if (!earlier.empty() &&
          !Same(*earlier.back().before, *moment.before, Level::kPage))
        form.origin = earlier.back().before;
      return std::make_shared<const Form>(
          AfterStepOnForm(std::move(form), moment));
    }
  }
  if (last == nullptr) return nullptr;
  return std::make_shared<const Form>(
      AfterStepAway(last->is_open() ? Left(*last) : *last, moment));
}

FormPtr FormWith(const Trace& steps, const std::string& title) {
  const auto found =
      std::find_if(steps.rbegin(), steps.rend(), [&](const Moment& moment) {
        return moment.form != nullptr && moment.form->Holding(title) != nullptr;
      });
  return found == steps.rend() ? nullptr : found->form;
}

}  // namespace screenproof::ui
