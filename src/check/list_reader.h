#ifndef SCREENPROOF_CHECK_LIST_READER_H_
#define SCREENPROOF_CHECK_LIST_READER_H_

#include <string>

#include "oracle/list/claim.h"
#include "session/session.h"
#include "ui/survey.h"

namespace screenproof::check {

// Reads the list that a claim is about, without refreshing it.
class ListReader {
 public:
  struct Options {
    // Whether the other rows are wanted too.
    bool reads_all = true;
    bool takes_pictures = true;
  };

  // The claim must outlive it.
  ListReader(session::Session& session, const oracle::Claim& claim,
             std::string noun, Options options)
      : session_(session),
        claim_(claim),
        noun_(std::move(noun)),
        options_(options) {}

  // Before the operation. It leaves the item's row in sight, or for a new item
  // the list's top.
  ui::Survey ReadBefore();
  // After it. `before` says how far down the item was.
  ui::Survey ReadAfter(const ui::Survey& before);
  // The screen alone.
  ui::Survey ReadPage();

  // Apps often list their folders, labels and lists in a drawer. This opens it
  // if the page has no row of the claim's, which refreshes nothing.
  void OpenDrawer();
  void CloseDrawer();
  void ForgetDrawer() { drawer_ = nullptr; }
  bool has_opened_drawer() const { return drawer_ != nullptr; }

 private:
  session::Session::Condition Showing(const std::string& title) const;
  std::optional<ui::Target> ChosenList() const;

  session::Session& session_;
  const oracle::Claim& claim_;
  std::string noun_;
  Options options_;
  // The page with its drawer open.
  ui::ScreenPtr drawer_;
};

// Opens the drawer, if there is one and items of this kind are often kept
// there.
bool OpenDrawerFor(session::Session& session, const std::string& noun);

// Waits until the app should have stored a change: its offer to undo has gone,
// and its requests are answered.
void AwaitCommit(session::Session& session);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_LIST_READER_H_
