#include "ui/input.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "ui/lists.h"
#include "ui/name.h"
#include "ui/picker.h"

namespace screenproof::ui {

namespace {

using InputKind = Input::Kind;
using words::Meaning;

// From android.text.InputType.
constexpr int kClassMask = 0xf;
constexpr int kClassAndVariationMask = 0xfff;
constexpr int kNumberClass = 2;
constexpr int kPhoneClass = 3;
constexpr int kDateTimeClass = 4;
constexpr int kUriType = 0x11;
constexpr int kEmailType = 0x21;
constexpr int kWebEmailType = 0xd1;
constexpr int kTimeType = 0x24;
constexpr int kDecimalFlag = 0x2000;
constexpr int kMultiLineFlag = 0x20000;

// A longer text explains something, and names no field.
constexpr size_t kLongestCaption = 40;

// A dialog and a web page may begin with a field.
bool IsInPagesBar(const Screen& screen, const Node& node) {
  return !screen.IsPopup() && !node.is_web() && IsInAppBar(screen, node);
}

bool IsCaption(const Screen& screen, const Node& text, const Node& input) {
  const Node* const control = screen.ControlOf(text);
  return !text.editable && !text.checkable && !base::Words(text.text).empty() &&
         base::CountCharacters(text.text) <= kLongestCaption &&
         !input.Holds(text) && (control == nullptr || control->Holds(input));
}

// The label to its left, or else the one right above it.
std::string LabelBeside(const Screen& screen, const Node& input) {
  constexpr int kFarthestAboveDp = 28;
  const Rect& box = input.bounds;
  const Node* above = nullptr;
  for (int i = input.index - 1; i >= 0 && !screen[i].editable; --i) {
    const Node& text = screen[i];
    if (!IsCaption(screen, text, input)) continue;
    const int middle = text.bounds.center_y();
    if (middle > box.top && middle < box.bottom) return text.text;
    if (above == nullptr && text.bounds.bottom <= box.center_y() &&
        box.top - text.bounds.bottom < screen.Dp(kFarthestAboveDp) &&
        text.bounds.left < box.right && text.bounds.right > box.left &&
        !IsInPagesBar(screen, text))
      above = &text;
  }
  return above == nullptr ? "" : above->text;
}

// Where the device does not tell a hint from a value, a text of the app's own
// is the hint.
bool ShowsOnlyHint(const Node& field) {
  return field.showing_hint ||
         (field.hint.empty() && field.input_type == 0 && field.constant &&
          field.children.empty() && base::IntegersIn(field.text).empty());
}

std::string LabelOfField(const Screen& screen, const Node& field) {
  if (!field.hint.empty()) return field.hint;
  if (ShowsOnlyHint(field)) return field.text;
  // Compose puts the label inside.
  for (const Node& part : screen.Subtree(field).subspan(1)) {
    if (!part.text.empty()) return part.text;
  }
  if (!field.description.empty()) return field.description;
  return LabelBeside(screen, field);
}

bool NameSays(const Screen& screen, const Input& input, Meaning meaning) {
  return words::Says(input.label, meaning) ||
         words::Has(Name(screen, *input.node).id(), meaning);
}

InputKind KindOf(const Screen& screen, const Input& input) {
  const Node& field = *input.node;
  const int variation = field.input_type & kClassAndVariationMask;
  const auto says = [&](Meaning meaning) {
    return NameSays(screen, input, meaning);
  };
  if (field.password) return InputKind::kPassword;
  if (field.ShortClass() == "Spinner") return InputKind::kChoice;
  switch (field.input_type & kClassMask) {
    case kNumberClass:
      return (field.input_type & kDecimalFlag) != 0 ? InputKind::kDecimal
             : says(Meaning::kPhone)                ? InputKind::kPhone
                                                    : InputKind::kInteger;
    // Many an app asks for this keyboard only to get large digits.
    case kPhoneClass:
      return says(Meaning::kPhone) ? InputKind::kPhone : InputKind::kInteger;
    case kDateTimeClass:
      return variation == kTimeType ? InputKind::kTime : InputKind::kDate;
    default:
      break;
  }
  if (variation == kEmailType || variation == kWebEmailType)
    return InputKind::kEmail;
  if (words::Says(input.label, Meaning::kTitle)) return InputKind::kText;
  if (variation == kUriType) return InputKind::kLink;
  if (LooksLikeDate(input.value)) return InputKind::kDate;
  if (LooksLikeTime(input.value)) return InputKind::kTime;
  if (says(Meaning::kTitle)) return InputKind::kText;
  for (const auto& [meaning, kind] :
       {std::pair{Meaning::kLink, InputKind::kLink},
        {Meaning::kEmail, InputKind::kEmail},
        {Meaning::kPhone, InputKind::kPhone},
        {Meaning::kMoney, InputKind::kDecimal},
        {Meaning::kNumber, InputKind::kInteger},
        {Meaning::kClock, InputKind::kTime},
        {Meaning::kDate, InputKind::kDate}}) {
    if (says(meaning)) return kind;
  }
  for (const std::string& shown : {input.value, input.label}) {
    if (base::ParseNumber(shown))
      return base::Contains(shown, ".") ? InputKind::kDecimal
                                        : InputKind::kInteger;
  }
  return InputKind::kText;
}

// A field with its own button for adding takes a part of the item.
bool HasOwnAddButton(const Screen& screen, const Node& field) {
  return std::ranges::any_of(screen.nodes, [&](const Node& node) {
    return node.bounds.center_y() > field.bounds.top &&
           node.bounds.center_y() < field.bounds.bottom &&
           IsTappable(screen, node) && !node.Holds(field) &&
           Name(screen, node).Means(Meaning::kCreate);
  });
}

Input FieldInput(const Screen& screen, const Node& field) {
  Input input{.node = &field,
              .label = LabelOfField(screen, field),
              .value = ShowsOnlyHint(field) ? "" : field.text};
  input.kind = KindOf(screen, input);
  // "Add a note" is a prompt, and "Add item" a way to add one.
  input.is_loose = base::Contains(field.class_name, "AutoComplete") ||
                   HasOwnAddButton(screen, field) ||
                   (input.kind == InputKind::kText &&
                    (NameSays(screen, input, Meaning::kSideKind) ||
                     NameSays(screen, input, Meaning::kAnyKind) ||
                     (NameSays(screen, input, Meaning::kCreate) &&
                      (field.input_type & kMultiLineFlag) == 0)));
  return input;
}

// A button or a label that shows a value, and opens a picker for it.
std::optional<Input> OpenerInput(const Screen& screen, const Node& node) {
  constexpr size_t kMostTexts = 3;
  constexpr size_t kMostWords = 4;
  const Node* const parent = screen.ParentOf(node);
  const bool is_tab = parent != nullptr &&
                      std::ranges::any_of(parent->children, [&](int sibling) {
                        return screen[sibling].selected;
                      });
  if (!IsTappable(screen, node) || is_tab || IsInPagesBar(screen, node) ||
      node.long_clickable ||
      std::ranges::any_of(
          screen.Subtree(node).subspan(1), [](const Node& part) {
            return part.checkable ||
                   (part.enabled && (part.editable || part.clickable)) ||
                   part.IsScroller();
          }))
    return std::nullopt;
  std::vector<std::string> texts;
  int data = 0;
  for (const Node& part : screen.Subtree(node)) {
    if (base::Trim(part.text).empty()) continue;
    texts.push_back(part.text);
    data += part.constant || LooksLikeDate(part.text) ||
                    LooksLikeTime(part.text) || words::IsTime(part.text)
                ? 0
                : 1;
  }
  // A card shows its item's title beside a date, and an icon's name may only
  // say what it inserts.
  if ((data > 0 && texts.size() > 1 &&
       std::ranges::any_of(texts,
                           [](const std::string& text) {
                             return LooksLikeDate(text) || LooksLikeTime(text);
                           })) ||
      (texts.empty() && node.description.empty()) ||
      (node.is_web() && RoleOf(node) != Role::kButton))
    return std::nullopt;
  const Name name(screen, node);
  if (texts.size() > kMostTexts || name.LabelMeans(Meaning::kSave) ||
      name.Means(Meaning::kDelete) || name.Means(Meaning::kWipe) ||
      name.Means(Meaning::kMedia) || name.LabelMeans(Meaning::kConfirm) ||
      name.LabelMeans(Meaning::kNext) || name.Means(Meaning::kSearch) ||
      name.LabelMeans(Meaning::kCancel))
    return std::nullopt;
  Input input{.node = &node,
              .label = LabelBeside(screen, node),
              .value = base::Join(texts, " ")};
  if (input.label.empty()) input.label = node.description;
  const auto says = [&](Meaning meaning) {
    return name.label().size() <= kMostWords &&
           (name.Means(meaning) || words::Says(input.label, meaning));
  };
  const bool has_date = std::ranges::any_of(texts, &LooksLikeDate);
  if (!has_date && (std::ranges::any_of(texts, &LooksLikeTime) ||
                    (says(Meaning::kClock) && !says(Meaning::kDate)))) {
    input.kind = InputKind::kTime;
  } else if (has_date || says(Meaning::kDate)) {
    input.kind = InputKind::kDate;
  } else if (!texts.empty() &&
             (name.Means(Meaning::kChoose) || says(Meaning::kChoice)) &&
             !name.LabelMeans(Meaning::kCreate)) {
    input.kind = InputKind::kChoice;
  } else {
    return std::nullopt;
  }
  return input;
}

// The nearest widget that holds another radio button too.
const Node* GroupOf(const Screen& screen, const Node& radio) {
  constexpr int kMostLevels = 3;
  const Node* at = screen.ParentOf(radio);
  for (int level = 0; at != nullptr && level < kMostLevels;
       ++level, at = screen.ParentOf(*at)) {
    if (std::ranges::count(screen.Subtree(*at), Role::kRadio, &RoleOf) > 1)
      return at;
  }
  return nullptr;
}

std::optional<Input> InputAt(const Screen& screen, const Node& node) {
  const std::string_view name = node.ShortClass();
  const auto with_texts = [&](InputKind kind) {
    Input input{.node = &node,
                .kind = kind,
                .label = LabelBeside(screen, node),
                .is_inline = true};
    for (const Node& part : screen.Subtree(node)) {
      if (part.editable || part.checked ||
          (part.selected && !part.text.empty()))
        input.value += part.text + " ";
    }
    return input;
  };
  if (name == "DatePicker" || name == "CalendarView")
    return with_texts(InputKind::kDate);
  if (name == "TimePicker") return with_texts(InputKind::kTime);
  if (name == "NumberPicker") return with_texts(InputKind::kWheel);
  switch (RoleOf(node)) {
    case Role::kField:
      if (IsSearchField(screen, node)) return std::nullopt;
      return FieldInput(screen, node);
    case Role::kDropDown:
      return Input{
          .node = &node,
          .kind = InputKind::kChoice,
          .label = node.hint.empty() ? LabelBeside(screen, node) : node.hint,
          .value = screen.LabelOf(node),
          // What is marked there may only wait to be moved to another box.
          .is_loose = base::Contains(node.class_name, "Multiple")};
    case Role::kSlider:
      return Input{.node = &node,
                   .kind = InputKind::kSlider,
                   .label = LabelBeside(screen, node),
                   .value = node.range_value};
    case Role::kRadio: {
      const Node* const group = GroupOf(screen, node);
      if (group == nullptr) return std::nullopt;
      Input input{.node = group,
                  .kind = InputKind::kGroup,
                  .label = LabelBeside(screen, node)};
      const std::vector<const Node*> options = OptionsOf(screen, input);
      if (options.front() != &node) return std::nullopt;
      for (const Node* const option : options) {
        if (option->checked || option->selected)
          input.value += CaptionOf(screen, *option);
      }
      return input;
    }
    case Role::kToggle:
      if (IsInPagesBar(screen, node) ||
          (node.ShortClass() == "CheckedTextView" && !node.clickable))
        return std::nullopt;
      return Input{.node = &node,
                   .kind = InputKind::kToggle,
                   .label = CaptionOf(screen, node),
                   .value = node.checked ? "on" : "off"};
    default:
      return OpenerInput(screen, node);
  }
}

}  // namespace

bool Input::IsUnset() const {
  const words::Words words = base::Words(value);
  if (kind == Kind::kToggle || kind == Kind::kSlider || kind == Kind::kWheel)
    return false;
  if (kind == Kind::kDate || kind == Kind::kTime)
    return !is_inline && base::IntegersIn(value).empty() &&
           !words::Has(words, Meaning::kTime);
  if (kind == Kind::kChoice || kind == Kind::kGroup)
    return words.empty() || words::Has(words, Meaning::kChoose) ||
           base::Words(label) == words;
  return words.empty() || (is_number() && base::ShowsNumber(value, 0));
}

std::string Input::ToString() const {
  return label.empty()
             ? id.empty() ? "an unnamed field" : "the field " + base::Quote(id)
             : base::Quote(label, kLongestCaption);
}

std::vector<Input> InputsOf(const Screen& screen) {
  std::vector<Input> inputs;
  const int end = screen.Floating() == nullptr
                      ? static_cast<int>(screen.nodes.size())
                      : screen.Floating()->index;
  for (int i = 0; i < end; ++i) {
    const Node& node = screen[i];
    std::optional<Input> input = node.bounds.empty() || !node.enabled
                                     ? std::nullopt
                                     : InputAt(screen, node);
    if (!input) continue;
    input->value = base::Trim(input->value);
    if (std::ranges::count(screen.nodes, input->node->id, &Node::id) == 1)
      input->id = input->node->ShortId();
    // Compose puts a drop-down's field inside it, or the other way round.
    if (std::ranges::any_of(
            screen.Subtree(node).subspan(1),
            [](const Node& part) { return RoleOf(part) == Role::kDropDown; }) &&
        node.editable)
      input->kind = InputKind::kChoice;
    inputs.push_back(*std::move(input));
    i = node.end - 1;
  }
  return inputs;
}

Input::Kind KindOfField(const Screen& screen, const Node& field) {
  return FieldInput(screen, field).kind;
}

std::vector<const Node*> OptionsOf(const Screen& screen, const Input& group) {
  std::vector<const Node*> options;
  for (const Node& part : screen.Subtree(*group.node)) {
    if (RoleOf(part) == Role::kRadio &&
        (options.empty() || !options.back()->Holds(part)))
      options.push_back(&part);
  }
  return options;
}

std::string CaptionOf(const Screen& screen, const Node& node) {
  if (std::string own = screen.LabelOf(node);
      !own.empty() &&
      !words::Without(base::Words(own), {Meaning::kOnOff}).empty())
    return own;
  const Node* nearest = nullptr;
  const auto distance = [&](const Node& text) {
    return std::max(text.bounds.left - node.bounds.right,
                    node.bounds.left - text.bounds.right);
  };
  for (const Node& text : screen.nodes) {
    if (!text.editable && !text.checkable && !text.text.empty() &&
        text.bounds.bottom >
            node.bounds.center_y() - node.bounds.height() / 4 &&
        text.bounds.top < node.bounds.center_y() &&
        (nearest == nullptr || distance(text) < distance(*nearest)))
      nearest = &text;
  }
  return nearest == nullptr ? "" : nearest->text;
}

bool LooksLikeDate(std::string_view text) {
  constexpr size_t kMostWords = 8;
  constexpr int kLongestMonth = 31;
  constexpr int kFirstYear = 1900;
  constexpr int kLastYear = 2100;
  const std::vector<int> numbers = base::IntegersIn(text);
  const words::Words words = base::Words(text);
  const auto days = std::ranges::count_if(numbers, [](int number) {
    return number >= 1 && number <= kLongestMonth;
  });
  const bool has_year = std::ranges::any_of(numbers, [](int number) {
    return number >= kFirstYear && number <= kLastYear;
  });
  const bool is_numeric = numbers.size() == 3 && words.size() == 3 &&
                          days >= 2 && base::NumbersIn(text).empty() &&
                          !base::Contains(text, ":");
  return words.size() <= kMostWords && days > 0 &&
         (is_numeric || (has_year && words.size() > 2) ||
          words::Has(words, Meaning::kMonth));
}

bool LooksLikeTime(std::string_view text) {
  constexpr size_t kMostWords = 5;
  const std::vector<int> numbers = base::IntegersIn(text);
  return numbers.size() >= 2 && numbers.size() <= 3 &&
         base::Contains(text, ":") && base::NumbersIn(text).empty() &&
         base::Words(text).size() <= kMostWords;
}

}  // namespace screenproof::ui
