// The public view of a node, which display rules use too.

#include <algorithm>

#include "base/text.h"
#include "screenproof/screen.h"
#include "ui/query.h"
#include "ui/screen.h"

namespace screenproof {

std::string Widget::text() const {
  return std::string((*screen_)[index_].Value());
}
std::string Widget::description() const {
  return (*screen_)[index_].description;
}
std::string Widget::id() const { return (*screen_)[index_].id; }
std::string Widget::class_name() const { return (*screen_)[index_].class_name; }
Rect Widget::bounds() const { return (*screen_)[index_].bounds; }
std::string Widget::QuotedText() const {
  return base::Quote(text(), text().size());
}
std::string Widget::ToString() const {
  return screen_->Describe((*screen_)[index_]);
}

bool Widget::enabled() const {
  const ui::Node* const control = screen_->ControlOf((*screen_)[index_]);
  return (*screen_)[index_].enabled && (control == nullptr || control->enabled);
}

bool Widget::checked() const {
  const ui::Node& node = (*screen_)[index_];
  const ui::Node* const control = screen_->ControlOf(node);
  if (node.checkable || control == nullptr) return node.checked;
  return std::any_of(control, control + (control->end - control->index),
                     [](const ui::Node& part) { return part.checked; });
}

bool Widget::clickable() const { return (*screen_)[index_].clickable; }
bool Widget::editable() const { return (*screen_)[index_].editable; }
bool Widget::is_from_apk() const { return (*screen_)[index_].constant; }

std::vector<Widget> ui::WidgetsOf(const ScreenPtr& screen, const Query& query) {
  std::vector<Widget> widgets;
  for (const Node* const node : query.FindAll(*screen))
    widgets.emplace_back(screen, node->index);
  return widgets;
}

}  // namespace screenproof
