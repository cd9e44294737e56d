#ifndef SCREENPROOF_CHECK_ITEM_READER_H_
#define SCREENPROOF_CHECK_ITEM_READER_H_

#include "check/app_run.h"
#include "oracle/list/whole_item.h"
#include "plan/planner.h"

namespace screenproof::check {

// Opens the test's own item from its list, reads its page and its editor from
// end to end, and returns to the list. It types nothing and saves nothing.
oracle::ItemViews ReadItem(AppRun& run, plan::Goal goal);

// The same for the page or the editor that is open, where it stays.
oracle::ItemViews ReadOpenItem(session::Session& session,
                               const std::string& title);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_ITEM_READER_H_
