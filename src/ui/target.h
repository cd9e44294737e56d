// Names a widget without a capture, so that it can be found in another run or
// another build.

#ifndef SCREENPROOF_UI_TARGET_H_
#define SCREENPROOF_UI_TARGET_H_

#include <optional>
#include <string>
#include <vector>

#include "ui/query.h"
#include "ui/screen.h"

namespace screenproof::ui {

struct Target {
  // How the test named it. The rest is empty until it has been found once.
  std::optional<Query> selector = std::nullopt;

  std::string id = {};
  std::string label = {};
  std::string class_name = {};
  bool is_field = false;
  // The title of the test's own item, if the widget is in that item's row.
  std::string item = {};
  // If it is in another row, the texts of that row that do not change.
  std::vector<std::string> row = {};
  // These settle ties: which of the screen's fields it is, and its centre in
  // percent of the window.
  int nth = 0;
  int x = 0;
  int y = 0;

  // Such as: "Save", or id "fab"
  std::string ToString() const;
};

// `titles` are those of the test's own items.
Target TargetFor(const Screen& screen, const Node& node,
                 const std::vector<std::string>& titles = {});

struct Located {
  // Null if it is not there, or if a selector matches several widgets.
  const Node* node = nullptr;
  // Whether a widget in another row fits as well.
  bool is_ambiguous = false;
};

// A widget's label or its id is enough, so either may have changed. A widget in
// a row is found in that very row, or not at all.
Located Locate(const Target& target, const Screen& screen);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_TARGET_H_
