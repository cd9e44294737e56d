// What a control's words say that it does.

#ifndef SCREENPROOF_PLAN_VOCABULARY_H_
#define SCREENPROOF_PLAN_VOCABULARY_H_

#include <string>
#include <string_view>
#include <vector>

#include "ui/screen.h"

namespace screenproof::plan {

enum class Meaning {
  kCreate,
  kSubmit,
  kConfirm,
  kDelete,
  kEdit,
  kOpen,
  kSearch,
  kMore,
  kDrawer,
  kUp,
  // Gets through an introduction or a notice.
  kProceed,
  kCancel,
  // Never to be touched: signing out, paying, sharing, deleting everything.
  kDanger,
  // Leads away from any list: settings, help, sorting.
  kDetour,
  // Names a kind of thing that apps keep beside their main items.
  kOtherKind,
  // Names one of those main items.
  kMainKind,
  // Beside a word for deleting: more than the one item would go.
  kMany,
  // Kinds of item that take no title.
  kMedia,
  // In a message: the fault lies with the network or the server.
  kNetworkTrouble,
  // Of fields.
  kTitle,
  kNumber,
  kLink,
  kEmail,
  kPhone,
  kDate,
};

// Whether a noun names something that apps keep beside their main items.
bool IsOtherKind(const std::vector<std::string>& noun);

bool Says(std::string_view text, Meaning meaning);

// The words of a widget's label and of its id.
class Name {
 public:
  Name(const ui::Screen& screen, const ui::Node& node);

  bool Means(Meaning meaning) const;
  bool LabelMeans(Meaning meaning) const;
  // Whether it has one of these words, in the singular or the plural.
  bool Mentions(const std::vector<std::string>& words) const;
  bool LabelMentions(const std::vector<std::string>& words) const;
  // Whether it must never be touched.
  bool IsDangerous() const;
  // The words of the label that have nothing to do with the meaning or these.
  std::vector<std::string> Unrelated(
      Meaning meaning, const std::vector<std::string>& words) const;
  int CountUnrelated(Meaning meaning,
                     const std::vector<std::string>& words) const {
    return static_cast<int>(Unrelated(meaning, words).size());
  }
  bool has_label() const { return !label_.empty(); }

 private:
  std::vector<std::string> label_;
  std::vector<std::string> id_;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_VOCABULARY_H_
