#include "device/webdriver/native_dialog.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "device/adb/scan.h"
#include "ui/drawing.h"

namespace screenproof::device {
namespace {

// See page_watch.js.
constexpr std::string_view kSeparator = "\u2063";

// A cell of the dialog's three rows and two columns.
Rect Cell(const Rect& window, int row, int first_column, int last_column) {
  const int margin = window.width() / 10;
  const int width = window.width() / 2 - margin;
  const int height = std::min(window.height() / 4, 160);
  const int top = window.center_y() + (2 * row - 3) * height / 2;
  return {margin + first_column * width, top,
          margin + (last_column + 1) * width, top + height};
}

}  // namespace

std::optional<NativeDialog> NativeDialog::Find(const Remote& remote) {
  std::string text;
  try {
    text = TextOf(remote.Get("/alert/text"));
  } catch (const WireError& error) {
    if (error.code() == "no such alert") return std::nullopt;
    throw;
  }
  const std::string_view rest = After(text, kSeparator);
  NativeDialog dialog;
  dialog.message_ = base::Clean(text.substr(0, text.find(kSeparator)));
  dialog.kind_ = rest.substr(0, rest.find(kSeparator));
  dialog.answer_ = base::Clean(After(rest, kSeparator));
  return dialog;
}

ui::Screen NativeDialog::Describe(const std::string& package,
                                  const Rect& window, bool with_pixels) const {
  ui::Screen screen;
  ui::Panel panel;
  const auto add = [&](const std::string& kind, const std::string& text,
                       const Rect& bounds) {
    ui::Node& node = screen.nodes.emplace_back();
    node.index = static_cast<int>(screen.nodes.size()) - 1;
    node.end = screen.nodes.front().end = node.index + 1;
    node.class_name = "web." + kind;
    node.package = package;
    node.text = text;
    node.bounds = bounds;
    node.clickable = kind == "Button";
    node.editable = node.focused = kind == "EditText";
    if (node.index == 0) return;
    node.parent = 0;
    screen.nodes.front().children.push_back(node.index);
    std::string ascii = base::Shorten(text, 40);
    std::erase_if(ascii, [](char c) { return c < ' ' || c > '~'; });
    panel.outlines.push_back({bounds, ascii, ui::Outline::Tone::kMark});
  };
  const Rect first = Cell(window, 0, 0, 1);
  add("Dialog", "",
      {first.left, first.top, first.right, Cell(window, 2, 0, 1).bottom});
  screen.nodes.front().not_drawn = "dialog of the browser";
  add("TextView", message_, first);
  if (kind_ == "prompt") add("EditText", answer_, Cell(window, 1, 0, 1));
  if (kind_ != "alert") add("Button", "Cancel", Cell(window, 2, 0, 0));
  add("Button", "OK", Cell(window, 2, 1, 1));
  if (with_pixels) {
    panel.image = ui::Image(
        window.width(), window.height(),
        std::vector<uint8_t>(
            static_cast<size_t>(window.area()) * ui::Image::kChannels, 235));
    screen.image =
        ui::DrawPanels({panel}, std::max(window.width(), window.height()));
  }
  return screen;
}

bool NativeDialog::Tap(const Remote& remote, const Rect& window, int x,
                       int y) const {
  if (!Cell(window, 2, 0, 1).Contains(x, y)) return false;
  Cell(window, 2, 1, 1).Contains(x, y) ? Accept(remote) : Dismiss(remote);
  return true;
}

void NativeDialog::Accept(const Remote& remote) const {
  if (kind_ == "prompt") remote.Post("/alert/text", {{"text", answer_}});
  remote.Post("/alert/accept", Json::object());
}

void NativeDialog::Dismiss(const Remote& remote) {
  remote.Post("/alert/dismiss", Json::object());
}

}  // namespace screenproof::device
