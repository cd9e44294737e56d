#ifndef SCREENPROOF_EXPLORE_LIST_CAMPAIGN_H_
#define SCREENPROOF_EXPLORE_LIST_CAMPAIGN_H_

#include <string>

#include "explore/campaign.h"
#include "explore/search.h"

namespace screenproof::explore {

// Learns the operations on the app's lists, and tries them in sequences until
// the campaign's budget ends. `search` gets the episodes between, or with
// `leaves_search` none but a first one on the items made. Returns what was
// covered, or an empty string if no operation reached a verdict.
std::string TryLists(Campaign& campaign, GuidedSearch& search,
                     const std::string& noun, bool leaves_search);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_LIST_CAMPAIGN_H_
