// Knows a screen again, whatever data it shows.

#ifndef SCREENPROOF_ORACLE_BEHAVIOR_PAGE_H_
#define SCREENPROOF_ORACLE_BEHAVIOR_PAGE_H_

#include <string>

#include "oracle/behavior/facts.h"

namespace screenproof::oracle {

struct Page {
  // An activity or its dialog, with its title and its tab.
  std::string place;
  // The same for each time that a person would call it the same screen, in any
  // run. Baselines and maps of screens hold it.
  std::string key;
  // Such as: MainActivity "Settings"
  std::string name;
};

Page PageShown(const ui::Screen& screen, const Facts& facts);

// The app's own words for a widget, in any language. Empty for data.
std::string OwnWordsOf(const ui::Screen& screen, const ui::Node& node);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_BEHAVIOR_PAGE_H_
