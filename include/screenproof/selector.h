#ifndef SCREENPROOF_SELECTOR_H_
#define SCREENPROOF_SELECTOR_H_

#include <memory>
#include <ostream>
#include <string>
#include <string_view>

#include "screenproof/export.h"

namespace screenproof {
namespace ui {
struct Query;
}  // namespace ui

// Says which widgets are meant.
//
//   app().Tap(Text("Save"));
//   app().Tap(Description("Delete").InRowWith(Text("Milk")));
//   app().Type(Id("title"), "Milk");
//
// Texts are compared without regard to case or spacing, because themes show
// buttons in capitals. An action needs exactly one widget; if several match,
// it fails and lists them.
class SCREENPROOF_API Selector {
 public:
  // Use the functions below instead.
  explicit Selector(ui::Query query);

  // The widgets that `other` selects too.
  Selector And(const Selector& other) const;
  // Only widgets inside one that `container` selects.
  Selector Inside(const Selector& container) const;
  // Only widgets in a list row that also holds one that `neighbor` selects.
  Selector InRowWith(const Selector& neighbor) const;
  // Only the nearest match that lies that way from a widget that `anchor`
  // selects, and in line with it.
  Selector Below(const Selector& anchor) const;
  Selector Above(const Selector& anchor) const;
  Selector LeftOf(const Selector& anchor) const;
  Selector RightOf(const Selector& anchor) const;
  // On either side.
  Selector Beside(const Selector& anchor) const;
  // Only the match at this position, counted from 0 in the hierarchy's order.
  Selector Nth(int index) const;

  // The selector as it is written in a test.
  std::string ToString() const;
  const ui::Query& query() const { return *query_; }

  friend std::ostream& operator<<(std::ostream& out, const Selector& selector) {
    return out << selector.ToString();
  }

 private:
  std::shared_ptr<const ui::Query> query_;
};

// The whole text, or an empty field's hint.
SCREENPROOF_API Selector Text(std::string_view text);
// A part of the text.
SCREENPROOF_API Selector TextContaining(std::string_view part);
// The resource id, as "title" or in full as "com.example:id/title".
SCREENPROOF_API Selector Id(std::string_view id);
// The content description, which is what names an icon.
SCREENPROOF_API Selector Description(std::string_view description);
// The accessibility class, as "EditText" or "android.widget.EditText".
SCREENPROOF_API Selector ClassName(std::string_view name);

}  // namespace screenproof

#endif  // SCREENPROOF_SELECTOR_H_
