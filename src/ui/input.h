// The widgets that take a value, by what they are to their user.

#ifndef SCREENPROOF_UI_INPUT_H_
#define SCREENPROOF_UI_INPUT_H_

#include <string>
#include <vector>

#include "ui/screen.h"

namespace screenproof::ui {

// Android's InputType for a date with its time.
constexpr int kDateAndTimeType = 4;

struct Input {
  enum class Kind {
    kText,
    kInteger,
    kDecimal,
    kPhone,
    kEmail,
    kLink,
    kPassword,
    kDate,
    kTime,
    // Its options show in a drop-down, in a dialog or on another screen.
    kChoice,
    // Its options are all in sight: radio buttons or chips.
    kGroup,
    kToggle,
    kSlider,
    kWheel,
  };

  // For a group, a calendar or a set of wheels, what holds the parts.
  const Node* node = nullptr;
  Kind kind = Kind::kText;
  // Empty unless it is the only widget with this id.
  std::string id = {};
  std::string label = {};
  // As it shows. A toggle's is "on" or "off".
  std::string value = {};
  // Whether its picker lies in the form itself.
  bool is_inline = false;
  // Whether what is typed need not be kept as it is: it asks for suggestions,
  // or adds a tag or a line to the item.
  bool is_loose = false;

  bool is_typed() const { return node->editable && kind != Kind::kChoice; }
  bool is_number() const {
    return kind == Kind::kInteger || kind == Kind::kDecimal;
  }
  // Whether it has no value, a zero, or a prompt such as "Select…".
  bool IsUnset() const;
  // For a message, such as: "Amount"
  std::string ToString() const;
};

// In the hierarchy's order. A search field is none.
std::vector<Input> InputsOf(const Screen& screen);

// What a field wants. Its input type and its limits say that before its label
// does.
Input::Kind KindOfField(const Screen& screen, const Node& field);

// The options of a group.
std::vector<const Node*> OptionsOf(const Screen& screen, const Input& group);

// A checkable widget's own text, or the one beside it.
std::string CaptionOf(const Screen& screen, const Node& node);

bool LooksLikeDate(std::string_view text);
bool LooksLikeTime(std::string_view text);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_INPUT_H_
