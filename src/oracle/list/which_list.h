// Tells whether a page leaves open which of its lists a check is about.

#ifndef SCREENPROOF_ORACLE_LIST_WHICH_LIST_H_
#define SCREENPROOF_ORACLE_LIST_WHICH_LIST_H_

#include <vector>

#include "oracle/list/postcondition.h"

namespace screenproof::oracle {

// The lists that the claim could mean, if there are several. Without a selector
// those are the list that shows the item, and others beside it whose rows are
// of the same kind and which lack it: any of them may be the stale one. A list
// that alone is named for the noun settles it.
std::vector<const ui::Node*> FindRivalLists(const ui::Screen& screen,
                                            const Claim& claim,
                                            std::string_view noun);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_WHICH_LIST_H_
