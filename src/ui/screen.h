#ifndef SCREENPROOF_UI_SCREEN_H_
#define SCREENPROOF_UI_SCREEN_H_

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "screenproof/rect.h"
#include "ui/image.h"
#include "ui/role.h"

namespace screenproof::ui {

using Color = std::array<uint8_t, 3>;

// How a label's text was really drawn. Only hosted Android can tell.
struct Paint {
  // What shows of each stretch of a line.
  std::vector<Rect> runs;
  // The percentage of the glyphs that something is painted over, and where.
  int covered = 0;
  Rect covered_at;
  // The percentage of its colour that the rest keeps, under a scrim or in a
  // faded view.
  int strength = 0;
  // Its colour and the one behind it, where it stands out least.
  std::optional<std::pair<Color, Color>> colors;

  // A glyph's soft edge costs a tenth, and the lightest scrim, Material's, a
  // third.
  bool StandsBack() const { return strength < 80; }
  bool IsInFront() const { return covered < 50 && !StandsBack(); }
};

// How a label's text was laid out. Only some devices can tell.
struct TextLayout {
  // The glyphs' extent before any clipping, and what the label clips them to.
  std::optional<Rect> frame;
  Rect clip;
  // The visible part of the text's line boxes.
  std::optional<Rect> box;
  bool ellipsized = false;
  int hidden_characters = 0;
  // Whether the label scrolls its own text, as a marquee does.
  bool moves = false;
  // Whether `clip` is also that of the scrollers around it.
  bool clip_is_of_canvas = false;
  std::optional<Paint> paint = {};
};

// How far a scroller is. Only some devices can tell.
struct Scrolling {
  std::optional<bool> more_above;
  std::optional<bool> more_below;
  // In pixels, or 0.
  int offset = 0;
  // The rows that a list has in all, or -1.
  int rows = -1;
  // The names of the buttons that scrolling would bring, a line each.
  std::string buttons_above = {};
  std::string buttons_below = {};
};

// One widget. Nodes are stored in the hierarchy's order, so a node's subtree is
// the range from `index` to `end`.
struct Node {
  int index = 0;
  int end = 0;
  int parent = -1;
  std::vector<int> children;

  std::string class_name;
  std::string package;
  std::string id;
  // As dumped: an empty field may give its hint here. See Value().
  std::string text;
  std::string description;
  std::string hint;
  std::string error;
  // What the widget is, if the device cannot draw it, such as "WebView".
  std::string not_drawn;
  // Already clipped to its ancestors and the display.
  Rect bounds;
  int drawing_order = 0;
  // Android's InputType bits, or 0 if unknown.
  int input_type = 0;
  // The most characters that a field takes, or 0.
  int max_length = 0;
  // Where a slider stands, if the device can tell.
  std::string range_value;
  bool checkable = false;
  bool checked = false;
  bool clickable = false;
  bool long_clickable = false;
  bool editable = false;
  // Whether the keyboard's action key is known to reach the app's code.
  bool has_editor_action = false;
  // Whether it is the display of the app's own keypad, which makes it editable.
  bool is_keyed = false;
  // Whether it is the root of a list that floats over the window and takes no
  // focus, as suggestions do.
  bool floats = false;
  bool enabled = true;
  bool focused = false;
  bool password = false;
  bool scrollable = false;
  bool selected = false;
  bool showing_hint = false;
  // Whether the text is known to be one of the APK's own.
  bool constant = false;
  // The name of that text in the APK's resources, such as "action_save".
  std::string resource_name;
  // For a control with no label, the names of its icon and of the code behind
  // it.
  std::string code_names;
  // Whether the text has changed while nobody touched the app.
  bool restless = false;
  TextLayout layout;
  Scrolling scrolling;

  std::string_view ShortClass() const;
  std::string_view ShortId() const;
  // The text, unless it is known to be the hint.
  std::string_view Value() const;
  // Whether it scrolls, or is of a class that would with more content.
  bool IsScroller() const;
  bool is_web() const { return OriginOf(*this) == Origin::kWeb; }
  bool Holds(const Node& other) const {
    return other.index >= index && other.index < end;
  }
};

// What a device that runs the app's code in its own process can count. It
// begins when a search asks for it.
struct Inside {
  // How many blocks of the app's own code have ever run.
  int64_t blocks = 0;
  // How often that code has decided, written or called something.
  int64_t deeds = 0;
  // Differs whenever the app's files do.
  std::string storage = {};
};

// The app's focused window at one moment.
struct Screen {
  std::vector<Node> nodes;
  // Empty if the capture took no pixels.
  Image image;
  // Whether the nodes are only guessed from the pixels.
  bool inferred = false;

  // The rest is empty for a capture that came from a file.
  std::string activity;
  // The app's part of the display.
  Rect task;
  Rect status_bar;
  Rect navigation_bar;
  Rect keyboard;
  // The camera's hole.
  Rect cutout;
  // Whether the navigation bar is a line for gestures, which takes no taps.
  bool has_gesture_bar = false;
  // The texts and controls that the dump lists as not visible. They are in no
  // tree.
  std::vector<Node> undisplayed;
  // The line along which a half-open device is bent.
  Rect hinge;
  // In dots per inch, or 0 if it is not known. No phone has half the highest.
  static constexpr int kHighestDensity = 2000;
  int density = 0;
  std::string toast;
  // What the app has asked for that this device lacks, such as "a camera".
  std::string limits;
  // The id, a bar and the text of each widget that the layout leaves no room
  // for.
  std::vector<std::string> out_of_sight;
  // How many of the app's threads wait for the network, if the device can tell.
  int requests = 0;
  Inside inside;

  const Node& operator[](int index) const {
    return nodes[static_cast<size_t>(index)];
  }
  const Node* ParentOf(const Node& node) const {
    return node.parent < 0 ? nullptr : &(*this)[node.parent];
  }
  const Node& RootOf(const Node& node) const;
  // The node and all that it holds.
  std::span<const Node> Subtree(const Node& node) const {
    return std::span(nodes).subspan(node.index, node.end - node.index);
  }
  // The nearest ancestor that is a scroller.
  const Node* ScrollerOf(const Node& node) const;
  // The node itself or the nearest ancestor that takes taps.
  const Node* ControlOf(const Node& node) const;
  // The largest widget that can scroll now.
  const Node* MainScroller() const;

  // Whether a list goes on above or below what shows; a pager does not count.
  bool ScrollsVertically() const;
  // The root that floats, or null.
  const Node* Floating() const;
  // The bounds of the largest root.
  Rect Window() const;
  // Whether the window is a dialog or a menu, as far as its size tells.
  bool IsPopup() const;
  // Who describes most of the window.
  Origin MainOrigin() const;
  // The activity's name without its package.
  std::string ShortActivity() const;
  // A widget that the device cannot draw or read, or null.
  const Node* Undrawn() const;
  // Pixels for a length in dp. Without a known density, a phone is assumed.
  int Dp(int dp) const;

  // The texts in a subtree, without those of fields.
  std::vector<std::string> TextsIn(const Node& node) const;
  // What a person would call a widget: its text or description, or else those
  // of its children.
  std::string LabelOf(const Node& node) const;
  // Such as: Button "Save" (id/save) at [816,960][1056,1068]
  std::string Describe(const Node& node) const;

  // Names a widget without its position, for finding it in another capture.
  std::string KeyOf(const Node& node) const;
  // The widget here that corresponds to one of another capture, or null.
  const Node* CounterpartOf(const Screen& other, const Node& node) const;
  // The widget here with its id, if no other there has that id, or null.
  const Node* NamesakeOf(const Screen& other, const Node& node) const;
};

using ScreenPtr = std::shared_ptr<const Screen>;

std::string ToString(const Rect& rect);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_SCREEN_H_
