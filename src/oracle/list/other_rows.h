// Compares the rows that an operation was not about.

#ifndef SCREENPROOF_ORACLE_LIST_OTHER_ROWS_H_
#define SCREENPROOF_ORACLE_LIST_OTHER_ROWS_H_

#include <string>
#include <vector>

#include "oracle/list/claim.h"
#include "ui/survey.h"

namespace screenproof::oracle {

struct RowDamage {
  // The row's texts before.
  std::vector<std::string> texts;
  // The text that has changed, and what it became. Both are empty for a row
  // that is gone.
  std::string from = {};
  std::string to = {};
  // The pages that show its place, before and after.
  size_t page = 0;

  bool is_gone() const { return from.empty(); }
  std::string ToString() const;
};

struct OtherRows {
  int compared = 0;
  // How many were beyond the limit, or -1 if some were and nothing tells how
  // many.
  int left_out = 0;
  std::vector<RowDamage> damage = {};
  // Rows that left one end as others came, as in a list of the newest few.
  std::vector<RowDamage> pushed_out = {};
};

// It allows for texts that change by themselves, and for numbers that follow
// from other rows, such as a running balance.
OtherRows CompareOtherRows(const Claim& claim, const ui::Survey& before,
                           const ui::Survey& after);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_OTHER_ROWS_H_
