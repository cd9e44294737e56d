// Finds the row that a typed title became, when no row shows it as typed.

#ifndef SCREENPROOF_ORACLE_LIST_ALTERED_TEXT_H_
#define SCREENPROOF_ORACLE_LIST_ALTERED_TEXT_H_

#include <optional>
#include <span>
#include <string>

#include "ui/screen.h"

namespace screenproof::oracle {

struct AlteredText {
  enum class Kind {
    // Its start. The list may shorten titles, or the app may have lost the end.
    kCut,
    // Some of its words. The app may have read the rest as a date or an amount,
    // or have put dots in its place.
    kParsed,
    kGarbled,
  };

  const ui::Node* node = nullptr;
  Kind kind = Kind::kGarbled;
};

// A text in a row of `after` that all pages of `before` lack, and that is much
// like the title.
std::optional<AlteredText> FindAlteredText(
    std::span<const ui::ScreenPtr> before, const ui::Screen& after,
    const std::string& title);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_ALTERED_TEXT_H_
