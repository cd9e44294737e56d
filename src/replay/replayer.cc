#include "replay/replayer.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/text.h"
#include "replay/way.h"
#include "session/deed.h"
#include "session/scrolling.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::replay {

namespace {

using Kind = ui::Step::Kind;

// As long as a slow screen takes to come.
constexpr base::Millis kRepeatPatience(5000);
constexpr base::Millis kPagePatience(1600);
constexpr int kBaseDensity = 160;

// The step that opened the present page or dialog.
ui::Trace::const_iterator OpenerIn(const ui::Trace& done) {
  const auto opener =
      std::find_if(done.rbegin(), done.rend(), [](const ui::Moment& moment) {
        return !moment.before->IsPopup() && !moment.Is(Kind::kType) &&
               !moment.Is(Kind::kPosture) && !moment.Is(Kind::kWait);
      });
  return opener == done.rend() ? done.begin() : opener.base() - 1;
}

bool OnlyOpen(std::span<const ui::Moment> steps) {
  return std::ranges::all_of(steps, [](const ui::Moment& moment) {
    return moment.Is(Kind::kType) ||
           session::DeedOf(moment) <= session::Deed::kMayOpen;
  });
}

}  // namespace

session::Taken Replayer::Repeat(const ui::Moment& moment) {
  const ui::Step& step = moment.step;
  const auto is_there = [&](const ui::ScreenPtr& screen) {
    return ui::Locate(*step.target, *screen).node != nullptr;
  };
  // A smaller window shows less, and a server's list may have grown.
  if (step.target && !step.Scrolls() &&
      !session_.Await(kRepeatPatience, is_there) &&
      (!session_.AwaitBackend(*moment.before) || !is_there(session_.screen())))
    session::ScrollUntil(session_, is_there);
  return session_.Do(step, moment.warrant);
}

void Replayer::RepeatOrThrow(const ui::Moment& moment) {
  const session::Taken taken = Repeat(moment);
  if (taken || moment.step.Scrolls() || moment.Is(Kind::kPosture)) return;
  throw Diverged(fmt::format(
      "After a reset the app did not come back to where it was: could not "
      "{}{}. "
      "Make the test's steps repeatable.",
      moment.step.ToString(), taken.why.empty() ? "" : ", as " + taken.why));
}

void Replayer::SignIn() {
  const size_t start = session_.position();
  const std::unique_ptr<bool, void (*)(bool*)> over(
      &signing_in_, [](bool* flag) { *flag = false; });
  signing_in_ = true;
  if (sign_in_) {
    sign_in_();
    if (session_.position() > start)
      sign_in_steps_ = session_.TraceSince(start);
  } else {
    for (const ui::Moment& moment : sign_in_steps_) RepeatOrThrow(moment);
  }
  if (session_.position() > start) session_.NoteSignIn();
  session_.ForgetSince(start);
  if (session_.DataLasts()) session_.AwaitLoaded();
}

// An app may forget its user at a relaunch.
void Replayer::SignInIfAsked() {
  if (sign_in_steps_.empty()) return;
  const ui::Moment& first = sign_in_steps_.front();
  if (first.step.target &&
      ui::Same(*session_.screen(), *first.before, ui::Level::kPage) &&
      ui::Locate(*first.step.target, *session_.screen()).node != nullptr &&
      !ui::Same(*first.before, *sign_in_steps_.back().after, ui::Level::kPage))
    SignIn();
}

// A server keeps what an operation did, so after a reset that may hold already.
bool Replayer::Holds(const ui::Effect& effect, const ui::Trace& steps) {
  if (!session_.DataLasts()) return false;
  session_.AwaitLoaded();
  // A later operation may have renamed the row, or deleted it.
  const auto last = std::find_if(
      steps.rbegin(), steps.rend(),
      [&](const ui::Moment& moment) { return moment.effect == effect; });
  std::vector<std::string> titles = {effect.title};
  for (auto later = last.base(); later != steps.end() && effect.is_listed;
       ++later) {
    if (later->effect && later->effect->is_listed &&
        std::ranges::count(later->warrant->titles, effect.title) > 0)
      titles.push_back(later->effect->title);
  }
  return effect.is_listed ==
         session::ScrollUntil(session_, [&](const ui::ScreenPtr& screen) {
           return std::ranges::any_of(titles, [&](const std::string& title) {
             return !ui::FindRows(*screen, title).empty();
           });
         });
}

void Replayer::Run(const ui::Trace& steps, const ui::WindowMode& mode) {
  if (!origin_ || !session_.StartFromCopy(mode, *origin_))
    session_.StartClean(mode);
  SignIn();
  std::optional<ui::Effect> asked;
  bool holds = false;
  for (const ui::Moment& moment : steps) {
    // The list may show only after an operation's first steps.
    const bool is_before_change =
        asked != moment.effect || (!holds && IsFromList(moment, steps));
    if (moment.effect && is_before_change) holds = Holds(*moment.effect, steps);
    asked = moment.effect;
    if (moment.effect && holds) continue;
    try {
      RepeatOrThrow(moment);
    } catch (const Diverged&) {
      if (!moment.effect || !session_.DataLasts()) throw;
      // The server has it, though the first page does not list it.
      ui::Trace rest = steps;
      std::erase_if(rest, [&](const ui::Moment& other) {
        return other.effect == moment.effect;
      });
      Run(rest);
      break;
    }
  }
  session_.SetTrace(steps);
}

bool Replayer::CanRepeat(size_t position) {
  return !session_.DataLasts() ||
         std::ranges::all_of(std::span(session_.trace()).first(position),
                             [](const ui::Moment& moment) {
                               return moment.effect ||
                                      session::DeedOf(moment) <=
                                          session::Deed::kMayOpen;
                             });
}

void Replayer::Rewind(size_t position) {
  const ui::Trace& trace = session_.trace();
  const ui::Trace done(trace.begin(), trace.begin() + position);
  if (!CanRepeat(position)) {
    const ui::ScreenPtr screen = done.back().after;
    if (!RelaunchInto(*screen))
      throw Diverged(
          "The app did not come back to where it was after a relaunch, and the "
          "test's steps are not repeated on data that outlives a reset. If "
          "nobody needs that data, set AppOptions::disposable_data.");
  } else {
    if (copy_.position != position) copy_ = {position};
    if (!RestoreCopy(done)) Run(done);
    // Most searches end before a copy would pay.
    constexpr int kRewindsBeforeCopy = 2;
    if (++copy_.rewinds == kRewindsBeforeCopy &&
        (position > 0 || !sign_in_steps_.empty()) && !SaveCopy(done))
      Run(done);
  }
  session_.SetTrace(done);
}

void Replayer::RewindIn(const ui::WindowMode& mode, size_t position) {
  const ui::Trace& trace = session_.trace();
  const ui::Trace done(trace.begin(), trace.begin() + position);
  const auto restore = [&](session::Session* session) {
    session->SetTrace(done);
  };
  const std::unique_ptr<session::Session, decltype(restore)> at_exit(&session_,
                                                                     restore);
  const auto last_steps = OpenerIn(done);
  if (session_.DataLasts() && !OnlyOpen({last_steps, done.end()}))
    throw Diverged(
        "the steps that led here may change data that outlives the test");
  if (done.empty() || last_steps->before->IsPopup()) {
    // The launch has opened it. No app starts in a split, so the display takes
    // the pane's size.
    ui::WindowMode whole = mode;
    if (std::exchange(whole.split, false)) {
      const ui::Screen& screen = *session_.screen();
      const int density = std::max(1, screen.Dp(kBaseDensity));
      whole = {.configuration = mode.configuration};
      whole.configuration.size =
          ui::Size{screen.task.width() * kBaseDensity / density,
                   screen.task.height() * kBaseDensity / density};
    }
    return Run(done, whole);
  }
  if (CanRepeat(last_steps - done.begin())) {
    Run({done.begin(), last_steps});
  } else if (!RelaunchInto(*last_steps->before)) {
    throw Diverged(
        "the app did not come back to where it was after a relaunch");
  }
  session_.Do({.kind = Kind::kPosture, .mode = mode}, session::ToLook());
  for (auto moment = last_steps; moment != done.end(); ++moment) {
    if (!moment->Is(Kind::kPosture)) RepeatOrThrow(*moment);
  }
}

bool Replayer::Reopen(size_t position) {
  const ui::Trace done(session_.trace().begin(),
                       session_.trace().begin() + position);
  const auto opener = OpenerIn(done);
  if (done.empty() || !done.back().after->IsPopup() ||
      opener->before->IsPopup() || session_.screen()->IsPopup() ||
      opener->before->activity != session_.screen()->activity ||
      (session_.DataLasts() && !OnlyOpen({opener, done.end()})))
    return false;
  return std::all_of(opener, done.end(), [&](const ui::Moment& moment) {
    return moment.Is(Kind::kPosture) || Repeat(moment) || moment.step.Scrolls();
  });
}

// False if the app has to be brought back the slow way.
bool Replayer::SaveCopy(const ui::Trace& done) {
  if (session_.device().snapshots() == nullptr) return true;
  const ui::ScreenPtr screen = session_.screen();
  if (!session_.SaveCopy()) return false;
  copy_.screen = screen;
  copy_.mode = session_.window_mode();
  return RestoreCopy(done);
}

// A copy of the data serves only if a launch leads to the same screen.
bool Replayer::RestoreCopy(const ui::Trace& done) {
  constexpr base::Millis kTimeToLoad(800);
  const auto is_same = [&](const ui::ScreenPtr& screen) {
    return ui::Same(*screen, *copy_.screen, ui::Level::kLayout) &&
           std::ranges::all_of(done, [&](const ui::Moment& moment) {
             return !moment.effect ||
                    ui::FindRows(*screen, moment.effect->title).empty() !=
                        moment.effect->is_listed;
           });
  };
  if (copy_.screen != nullptr && (!session_.StartFromCopy(copy_.mode) ||
                                  !session_.Await(kTimeToLoad, is_same)))
    DropCopy();
  return copy_.screen != nullptr;
}

bool Replayer::RelaunchInto(const ui::Screen& list) {
  // No list lies deeper in an app.
  constexpr int kMostHops = 10;
  Way way(session_.trace(), list, session_.DataLasts());
  session_.Do({Kind::kRelaunch}, session::ToLook());
  SignInIfAsked();
  const auto arrived = [&](const ui::ScreenPtr& screen) {
    return ui::Same(*screen, list, ui::Level::kList);
  };
  for (int hop = 0; hop < kMostHops; ++hop) {
    session_.AwaitBackend(list);
    ui::Trace steps;
    session_.Await(kPagePatience, [&](const ui::ScreenPtr& screen) {
      return arrived(screen) || !(steps = way.Next(*screen)).empty();
    });
    if (steps.empty() && (arrived(session_.screen()) || !OpenRowNamedAs(list)))
      break;
    for (const ui::Moment& moment : steps) Repeat(moment);
  }
  return arrived(session_.screen());
}

// An app opens a new folder by itself, so no step has shown the way into it.
bool Replayer::OpenRowNamedAs(const ui::Screen& list) {
  const ui::ScreenPtr screen = session_.screen();
  for (const ui::Node& title : list.nodes) {
    if (title.constant || title.text.empty() || !ui::IsInAppBar(list, title))
      continue;
    for (const ui::ListRow& row : ui::FindRows(*screen, title.text)) {
      const auto parts = screen->Subtree(*row.node);
      const auto text = std::ranges::find(parts, title.text, &ui::Node::text);
      if (text != parts.end() &&
          session_.Do(Kind::kTap, &*text,
                      ui::Issue({ui::Warrant::Author::kOperation})))
        return session_.trace().back().ChangedScreen();
    }
  }
  return false;
}

bool Replayer::GoBackTo(const ui::Screen& list, const std::string& title) {
  constexpr int kMostBacks = 3;
  const bool was_shown = !ui::FindRows(list, title).empty();
  const auto arrived = [&] {
    const ui::Screen& now = *session_.screen();
    return session_.IsInApp() && !ui::IsFiltered(now) &&
           (was_shown ? ui::Same(now, list, ui::Level::kPage) &&
                            (!ui::FindRows(now, title).empty() ||
                             (now.ScrollsVertically() &&
                              ui::Same(now, list, ui::Level::kList)))
                      : ui::Same(now, list, ui::Level::kList));
  };
  for (int i = 0; i < kMostBacks && session_.IsInApp() && !arrived(); ++i)
    session_.Do({Kind::kBack}, session::ToLook());
  return arrived() || RelaunchInto(list);
}

ui::Judgement Replayer::JudgeCrash(const ui::Incident& incident) {
  constexpr int kReplays = 2;
  ui::Judgement crashed = ui::Judgement::Found("crash", incident.ToString());
  crashed.findings.front().widget = incident.Cause();
  const ui::Trace steps = session_.trace();
  if (!session_.traits().may_cause_crashes || signing_in_ ||
      !CanRepeat(steps.size()))
    return crashed;
  for (int i = 0; i < kReplays; ++i) {
    try {
      Run(steps);
      // It may have come while the test was waiting.
      session_.Pause(session::kBackendTime);
      return ui::Judgement::CouldNotTell(fmt::format(
          "{}. The same steps did not always bring that back, and hosted "
          "Android "
          "orders threads otherwise than a phone does. Read the log in "
          "junit.xml, or run the test on a phone",
          incident.Headline()));
    } catch (const session::AppDied&) {
      session_.SetTrace(steps);
    } catch (const base::Error&) {
      session_.SetTrace(steps);
      break;
    }
  }
  return crashed;
}

}  // namespace screenproof::replay
