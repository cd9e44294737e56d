// Whether a form and a list are for the kind of item that a test has named.

#ifndef SCREENPROOF_ORACLE_LIST_KIND_H_
#define SCREENPROOF_ORACLE_LIST_KIND_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/step.h"
#include "ui/stored.h"
#include "words/lexicon.h"

namespace screenproof::oracle {

struct KindOfItem {
  enum class Is { kTheNoun, kAnother, kUnnamed };

  Is is = Is::kUnnamed;
  // The app's word, if it has another, and where that stands.
  std::string word = {};
  std::string label = {};
};

// By the form's title, the control that opened it, and its field. `way` are the
// steps that led to the form.
KindOfItem KindOfForm(const words::Noun& noun, std::span<const ui::Moment> way,
                      const ui::Screen& form, const ui::Node& field);

// The same once the item is made: a form that names no kind leaves it to the
// list's page, and to the places where the title is stored.
KindOfItem KindOfNewItem(const words::Noun& noun, const ui::Trace& steps,
                         ui::Trace::const_iterator typing,
                         const ui::Screen& list,
                         const std::vector<std::string>& places);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_KIND_H_
