// The part of Session that brings the app back to an earlier point.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/dum.h"
#include "session/session.h"

namespace screenproof::session {
namespace {

// The widget of a step is not there again.
class NotRepeatable : public base::Error {
 public:
  using base::Error::Error;
};

}  // namespace

void Session::NoteCreation(size_t start, const std::string& title) {
  for (size_t i = start; i < log_.size(); ++i) log_[i].creates = title;
}

void Session::Rewind(size_t position) {
  const std::vector<Entry> done(
      log_.begin(), log_.begin() + static_cast<std::ptrdiff_t>(position));
  if (checkpoint_.position != position) checkpoint_ = {position};
  // Threads interleave otherwise than on a phone, so one crash may be the
  // host's.
  const int most_tries = device_->has_virtual_time() ? 3 : 1;
  for (int tries = 1;; ++tries) {
    try {
      if (!RestoreCheckpoint(done)) Redo(done);
      // Most searches end before a copy would pay.
      if (++checkpoint_.rewinds == 2 && (position > 0 || signed_in_) &&
          !SaveCheckpoint(done))
        Redo(done);
      break;
    } catch (const AppDied& death) {
      if (tries == most_tries) throw;
      evidence_->Warn(fmt::format("while it was being started or reset, {}",
                                  base::Lines(death.what()).front()));
    }
  }
  log_ = done;
}

void Session::RewindIn(const ui::WindowMode& mode, size_t position) {
  const std::vector<Entry> done(
      log_.begin(), log_.begin() + static_cast<std::ptrdiff_t>(position));
  const auto finish = [&](Session* session) {
    session->pinned_ = false;
    session->log_ = done;
  };
  const std::unique_ptr<Session, decltype(finish)> at_exit(this, finish);
  // The step that opened the present page or dialog, and those after it.
  const auto opens = [](const Entry& entry) {
    return entry.action && !entry.action->screen->IsPopup() &&
           entry.action->kind != ui::Action::Kind::kType;
  };
  const auto opener = std::find_if(done.rbegin(), done.rend(), opens);
  const auto last_steps =
      opener == done.rend() ? done.begin() : opener.base() - 1;
  Redo({done.begin(), last_steps});
  SetWindowMode(mode);
  pinned_ = true;
  for (auto entry = last_steps; entry != done.end(); ++entry)
    entry->action ? Replay(*entry->action) : entry->redo();
}

// False if the app has to be brought back the slow way.
bool Session::SaveCheckpoint(const std::vector<Entry>& done) {
  if (!device_->CanSaveData()) return true;
  const ui::ScreenPtr screen = screen_;
  Background();
  if (!device_->SaveData()) return false;
  checkpoint_.screen = screen;
  checkpoint_.mode = mode_;
  return RestoreCheckpoint(done);
}

// A copy of the data serves only if a launch leads to the same screen.
bool Session::RestoreCheckpoint(const std::vector<Entry>& done) {
  if (checkpoint_.screen == nullptr) return false;
  if (!device_->RestoreData()) return !DropCheckpoint();
  mode_ = checkpoint_.mode;
  try {
    StartAndLook("");
  } catch (const AppDied& death) {
    // The copy may lack something, so this fails nothing.
    evidence_->Warn(
        fmt::format("when it was started from a copy of its data, {}",
                    base::Lines(death.what()).front()));
    return !DropCheckpoint();
  }
  const auto is_same = [&](const ui::ScreenPtr& screen) {
    return Layout(*screen) == Layout(*checkpoint_.screen) &&
           std::ranges::all_of(done, [&](const Entry& entry) {
             return entry.creates.empty() ||
                    !oracle::FindRows(*screen, entry.creates).empty();
           });
  };
  if (!Await(base::Millis(800), is_same)) checkpoint_.screen = nullptr;
  return checkpoint_.screen != nullptr;
}

void Session::Redo(const std::vector<Entry>& done) {
  mode_ = {};
  device_->Reset();
  StartAndLook("");
  SignIn();
  // An item that a server keeps outlives the reset, and must not be made twice.
  std::string typed;
  std::string kept;
  for (const Entry& entry : done) {
    if (!entry.creates.empty() && entry.creates != typed &&
        entry.creates != kept && ListsRow(entry.creates))
      kept = entry.creates;
    if (!entry.creates.empty() && entry.creates == kept) continue;
    if (!entry.action) {
      entry.redo();
      continue;
    }
    try {
      Replay(*entry.action);
    } catch (const NotRepeatable&) {
      if (entry.creates.empty() || !device_->has_server_data()) throw;
      // The server has it, though the first page does not list it.
      std::vector<Entry> rest = done;
      std::erase_if(rest, [&](const Entry& other) {
        return other.creates == entry.creates;
      });
      return Redo(rest);
    }
    if (oracle::TextShows(entry.action->text, entry.creates))
      typed = entry.creates;
  }
}

void Session::SignIn() {
  const size_t before = log_.size();
  const std::unique_ptr<bool, void (*)(bool*)> over(
      &signing_in_, [](bool* flag) { *flag = false; });
  signing_in_ = true;
  if (sign_in_) sign_in_();
  if (log_.size() > before) first_sign_in_step_ = log_[before].action;
  signed_in_ = log_.size() > before || device_->has_server_data();
  if (signed_in_) AwaitBackend(ui::Screen());
}

void Session::SignInIfAsked() {
  const std::optional<ui::Action> step = first_sign_in_step_;
  if (device_->has_server_data() && step && step->node() != nullptr &&
      oracle::IsSamePage(*screen_, *step->screen) &&
      screen_->CounterpartOf(*step->screen, *step->node()) != nullptr)
    SignIn();
}

bool Session::ListsRow(const std::string& title) {
  const auto shows = [&](const ui::ScreenPtr& screen) {
    return !oracle::FindRows(*screen, title).empty();
  };
  if (signed_in_ && AwaitBackend(ui::Screen()) && screen_->ScrollsVertically())
    Scan(shows);
  return shows(screen_);
}

void Session::Replay(const ui::Action& action) {
  std::optional<ui::Action> moved;
  const auto is_there = [&](const ui::ScreenPtr& /*screen*/) {
    return (moved = Relocate(action)).has_value();
  };
  // A smaller window shows less.
  if (!Await(base::Millis(5000), is_there) && pinned_) Scan(is_there);
  if (moved) {
    Perform(*moved);
  } else if (!action.IsScroll()) {
    throw NotRepeatable(
        Mask(fmt::format("After a reset the app did not come back to where it "
                         "was: could not {}. Make the test's steps repeatable.",
                         action.ToString())));
  }
}

}  // namespace screenproof::session
