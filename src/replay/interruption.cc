#include "replay/interruption.h"

#include "ui/name.h"

namespace screenproof::replay {

namespace {

using session::Taken;

ui::WindowMode PostureFor(Interruption interruption, ui::WindowMode mode) {
  constexpr double kLargeFont = 1.3;
  ui::Configuration& settings = mode.configuration;
  switch (interruption) {
    case Interruption::kRotation:
      settings.landscape = !settings.landscape.value_or(false);
      break;
    case Interruption::kSplitScreen:
      mode.split = !mode.split;
      break;
    case Interruption::kFolding:
      settings.fold = settings.fold == ui::Fold::kOpen ? ui::Fold::kClosed
                                                       : ui::Fold::kOpen;
      break;
    case Interruption::kFontSize:
      settings.font_scale = settings.font_scale ? 1 : kLargeFont;
      break;
    case Interruption::kTheme:
      settings.night = !settings.night.value_or(false);
      break;
    default:
      settings.locale = settings.locale == "de" ? "fr" : "de";
  }
  return mode;
}

Taken ChangePosture(session::Session& session, Interruption interruption,
                    const ui::WarrantPtr& warrant,
                    session::Session::Detail detail) {
  const ui::WindowMode held = session.window_mode();
  const size_t start = session.position();
  Taken taken;
  try {
    taken = session.Do({.kind = ui::Step::Kind::kPosture,
                        .mode = PostureFor(interruption, held)},
                       warrant);
  } catch (const session::HostLimit&) {
    throw;
  } catch (const base::Error& error) {
    taken = {Taken::State::kNotFound, error.what()};
  }
  session.Do({.kind = ui::Step::Kind::kPosture, .mode = held}, warrant, detail);
  if (!taken) session.ForgetSince(start);
  return taken;
}

Taken Visit(session::Session& session, const ui::WarrantPtr& warrant,
            session::Session::Detail detail) {
  const ui::ScreenPtr screen = session.screen();
  for (const ui::Node* const control : ui::ControlsInReach(*screen)) {
    if (!ui::Name(*screen, *control).LabelMeans(words::Meaning::kHelp) ||
        !session.Do(ui::Step::Kind::kTap, control, warrant))
      continue;
    if (session.trace().back().ChangedScreen())
      return session.Do({ui::Step::Kind::kBack}, warrant, detail);
    break;
  }
  return {Taken::State::kNotFound,
          "the screen has no link to a page that only explains something"};
}

}  // namespace

std::string_view NameOf(Interruption interruption) {
  constexpr std::array<std::string_view, kInterruptions.size()> kNames = {
      "rotation",      "Home",
      "process death", "split-screen",
      "folding",       "a destroyed activity",
      "font size",     "theme",
      "language",      "a visit to another screen"};
  return kNames[static_cast<size_t>(interruption)];
}

Taken Interrupt(session::Session& session, Interruption interruption,
                const ui::WarrantPtr& warrant,
                session::Session::Detail detail) {
  switch (interruption) {
    case Interruption::kHome:
      session.Do({ui::Step::Kind::kHome}, warrant);
      return session.Do({ui::Step::Kind::kResume}, warrant, detail);
    case Interruption::kProcessDeath:
      return session.Do({ui::Step::Kind::kKill}, warrant, detail);
    case Interruption::kDestroyedActivity:
      return session.Do({ui::Step::Kind::kDestroy}, warrant, detail);
    case Interruption::kVisit:
      return Visit(session, warrant, detail);
    default:
      return ChangePosture(session, interruption, warrant, detail);
  }
}

}  // namespace screenproof::replay
