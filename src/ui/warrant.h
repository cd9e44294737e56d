#ifndef SCREENPROOF_UI_WARRANT_H_
#define SCREENPROOF_UI_WARRANT_H_

#include <memory>
#include <string>
#include <vector>

#include "ui/query.h"

namespace screenproof::ui {

// Who takes a step, and what they may touch. The session's guard holds each
// step to its warrant.
struct Warrant {
  enum class Author {
    // A line of the test, which names its widget and so may do anything.
    kTest,

    // A list check, by whichever planner or flow.
    kOperation,
    // A walk through the app, or a check that only looks.
    kWalk,
    // A walk through an app that cannot reach anybody.
    kOfflineWalk,
  };

  Author author = Author::kWalk;
  // The titles of the rows that may be changed, and whether they may be
  // deleted.
  std::vector<std::string> titles = {};
  bool deletes = false;
  // The test's words: its noun, and its hint.
  std::string noun = {};
  std::string hint = {};
  // Widgets that the test has named, as harmless or as never to be touched.
  std::vector<Query> allowed = {};
  std::vector<Query> avoided = {};

  bool is_tests() const { return author == Author::kTest; }
};

using WarrantPtr = std::shared_ptr<const Warrant>;

inline WarrantPtr Issue(Warrant warrant) {
  return std::make_shared<const Warrant>(std::move(warrant));
}

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_WARRANT_H_
