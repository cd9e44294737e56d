#include "check/display_check.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <regex>
#include <utility>

#include "base/text.h"
#include "check/display_report.h"
#include "oracle/display/display_oracle.h"
#include "oracle/display/display_rules.h"
#include "oracle/display/keyboard.h"
#include "oracle/display/lost_state.h"
#include "oracle/display/model_review.h"
#include "session/scrolling.h"

namespace screenproof::check {
namespace {

using Detail = session::Session::Detail;

constexpr size_t kMostPages = 8;
constexpr const char* kStranded =
    "the app could not be brought back to its screen, so later postures were "
    "not checked. Make the test's steps repeatable.";

oracle::DisplayContext ContextFor(const session::Session& session,
                                  const internal::DisplayOptions& options) {
  oracle::DisplayContext context{.typed = session.typed()};
  context.own_rules = options.rules;
  std::vector<std::string_view> types = oracle::DisplayTypes();
  for (const OwnRule& rule : options.rules) {
    static const std::regex name("[a-z][a-z0-9_]{0,39}");
    if (!std::regex_match(base::Shorten(rule.type, 50), name) || !rule.run ||
        std::ranges::count(types, rule.type) > 0)
      throw base::Error(fmt::format(
          "The rule {} cannot be used. Give it a function, and a name that no "
          "other "
          "rule has, of at most 40 small letters, digits and underscores.",
          base::Quote(rule.type)));
    types.push_back(rule.type);
  }
  for (const auto& [widgets, type] : options.exemptions) {
    if (std::ranges::count(types, type.value_or("crash")) == 0)
      throw base::Error(
          fmt::format("There is no finding of the type {}. Use one of {}.",
                      base::Quote(type.value_or("")), fmt::join(types, ", ")));
    context.ignored.push_back(
        {widgets ? std::optional(widgets->query()) : std::nullopt,
         type.value_or("")});
  }
  context.moved = std::ranges::any_of(
      session.trace(),
      [](const ui::Moment& moment) { return moment.step.Scrolls(); });
  context.at_start = !context.moved;
  return context;
}

class DisplayRun {
 public:
  DisplayRun(AppRun& run, Ledger& ledger,
             const internal::DisplayOptions& options)
      : session_(run.session),
        replayer_(run.replayer),
        report_(session_, ledger),
        context_(ContextFor(session_, options)),
        chat_(oracle::VisionModel(options.model_review)),
        review_(options.model_review),
        held_(session_.window_mode()),
        is_one_of_many_(options.every_screen),
        start_(session_.position()) {}

  DisplayOutcome AsItIs() {
    report_.SetPage(*Capture());
    oracle::DisplayContext context = context_;
    context.at_start = false;
    Judge(context, {});
    return Finish();
  }

  DisplayOutcome InEach(const Posture& postures) {
    session_.HideKeyboard();
    if (held_.split) Enter(held_.With({}));
    full_size_ = Capture();
    report_.SetPage(*full_size_);
    for (const ui::WindowMode& mode : postures.modes()) {
      const ui::WindowMode target = held_.With(mode);
      if (!Survives(target, [&] { Visit(target); })) break;
    }
    // Even an app that is lost gets its window back.
    off_page_ |= std::exchange(stranded_, false);
    Survives(held_, [&] { Return(); });
    if (!report_.has_judged() && !(is_one_of_many_ && lacks_field_))
      report_.Unjudged(
          "the app took none of the postures that were asked for, as the "
          "warnings say. Leave out those that it or the device does not have.");
    return Finish();
  }

 private:
  session::Taken Enter(const ui::WindowMode& mode) {
    return session_.Do({.kind = ui::Step::Kind::kPosture, .mode = mode},
                       session::ToLook());
  }

  ui::ScreenPtr Capture() {
    constexpr base::Millis kTimeToLoad(2000);
    session_.Look(Detail::kWithDrawing);
    const ui::ScreenPtr first = session_.screen();
    // An empty page may still be loading.
    session_.Await(kTimeToLoad, [](const ui::ScreenPtr& screen) {
      return std::ranges::any_of(screen->nodes, [](const ui::Node& node) {
        return !node.text.empty() || node.clickable;
      });
    });
    if (!session_.IsInApp())
      throw base::Error(
          "The app is not on the screen, so its display was not checked. Call "
          "app().Resume() or go back to it first.");
    return session_.screen() == first ? first
                                      : session_.Look(Detail::kWithDrawing);
  }

  oracle::DisplayContext ContextIn(const ui::WindowMode& mode) const {
    oracle::DisplayContext context = context_;
    context.full_size = full_size_.get();
    context.language_differs =
        mode.configuration.locale != held_.configuration.locale;
    context.night_differs =
        mode.configuration.night != held_.configuration.night;
    context.mismatch = mode.split                ? "split_mismatch"
                       : mode.configuration.fold ? "fold_mismatch"
                                                 : "layout_mismatch";
    return context;
  }

  // Runs a step, and reports a crash in it. False if the app cannot be brought
  // back to go on.
  template <typename Step>
  bool Survives(const ui::WindowMode& mode, Step step) {
    try {
      if (!stranded_) step();
    } catch (const session::AppDied& death) {
      ReportCrash(mode, replayer_.JudgeCrash(death.incident()));
      stranded_ = !Rebuild(std::nullopt);
    } catch (const base::Error& error) {
      report_.Unjudged(error.what());
      return false;
    }
    if (stranded_) report_.Unjudged(kStranded);
    return !stranded_;
  }

  void ReportCrash(const ui::WindowMode& mode, ui::Judgement crash) {
    if (crash.findings.empty())
      return report_.Unjudged(
          fmt::format("on the way to {}, {}", mode.name(), crash.summary()));
    crash.findings.front().explanation =
        "The app does not survive this change. The picture is from before it.";
    ui::Judgement judgement;
    oracle::AddFindings(*full_size_, context_, crash.findings, judgement);
    report_.Add(mode, nullptr, *full_size_, judgement, false);
  }

  // Brings the app back to the check's screen, in a posture or as it was.
  bool Rebuild(const std::optional<ui::WindowMode>& mode) {
    try {
      mode ? replayer_.RewindIn(*mode, start_) : replayer_.Rewind(start_);
      return true;
    } catch (const base::Error&) {
      return false;
    } catch (const session::AppDied&) {
      if (mode) throw;
      return false;
    }
  }

  // Where the test's steps cannot be repeated, only a dialog can be had again.
  bool Restore() {
    if (replayer_.CanRepeat(start_)) return Rebuild(std::nullopt);
    const bool is_there =
        session_.IsInApp() &&
        oracle::ShowsSameContent(*session_.screen(), ContextIn(held_));
    return is_there || Rebuild(held_);
  }

  bool Reopens(const oracle::DisplayContext& context) {
    return session_.IsInApp() && replayer_.Reopen(start_) &&
           oracle::ShowsSameContent(*session_.screen(), context);
  }

  void Visit(const ui::WindowMode& mode) {
    if (std::exchange(off_page_, false) && !Restore())
      throw base::Error(kStranded);
    if (const session::Taken taken = Enter(mode); !taken)
      return report_.Warn(taken.why);
    oracle::DisplayContext context = ContextIn(mode);
    if (!oracle::ShowsSameContent(*Capture(), context)) {
      // The change has closed a dialog, so it is opened again in the posture.
      const ui::ScreenPtr elsewhere = session_.screen();
      ui::Judgement judgement;
      oracle::AddFindings(*elsewhere, context,
                          oracle::FindLostState({elsewhere}, context),
                          judgement);
      if (!judgement.findings.empty())
        report_.Add(mode, full_size_.get(), *elsewhere, judgement, false);
      if (!Reopens(context)) {
        off_page_ = true;
        if (!Rebuild(mode) && session_.window_mode() != mode) Enter(mode);
      }
      if (!oracle::ShowsSameContent(*Capture(), context)) {
        if (full_size_->IsPopup() ||
            full_size_->activity != session_.screen()->activity)
          return report_.Unjudged(fmt::format(
              "in {} the app no longer shows the {}, and repeating the test's "
              "steps did not bring it "
              "back. Hold the posture, and then open it",
              mode.name(), full_size_->IsPopup() ? "dialog" : "screen"));
        report_.Warn(
            fmt::format("in {} the app shows other content than before, and "
                        "that was checked",
                        mode.name()));
        context.full_size = nullptr;
      }
    }
    if (mode.keyboard) return JudgeWithKeyboard(context);
    if (mode != held_.With({}) && !full_size_->IsPopup() &&
        context.full_size != nullptr &&
        oracle::IsUnchanged(*session_.screen(), context))
      report_.Unchanged(
          mode,
          context.language_differs ? ". The app may lack that language"
          : context.night_differs  ? ". The app may keep to one theme"
                                   : "",
          is_one_of_many_);
    JudgePages(context);
  }

  // Taps the fields from the bottom up, since the lowest is the first to be
  // hidden.
  void JudgeWithKeyboard(oracle::DisplayContext context) {
    constexpr int kMostFields = 3;
    const ui::WindowMode mode = session_.window_mode();
    session_.HideKeyboard();
    const ui::ScreenPtr form = Capture();
    context.full_size = form.get();
    int judged = 0;
    for (auto field = form->nodes.rbegin();
         field != form->nodes.rend() && judged < kMostFields; ++field) {
      if (!field->editable || !field->enabled || field->is_keyed ||
          field->bounds.empty() ||
          !session_.Do({ui::Step::Kind::kTap, ui::TargetFor(*form, *field)},
                       session::ToLook(), Detail::kWithDrawing))
        continue;
      if (const ui::ScreenPtr screen = session_.screen();
          !screen->keyboard.empty()) {
        ++judged;
        ui::Judgement judgement =
            ui::Judgement::Saw("typing into " + form->Describe(*field));
        oracle::AddFindings(*screen, context,
                            oracle::FindUnderKeyboard(*screen, *field, context),
                            judgement);
        report_.Add(mode, form.get(), *screen, judgement, false);
        session_.HideKeyboard();
      } else if (ui::PageOf(*screen) != ui::PageOf(*form) ||
                 screen->Floating() != nullptr) {
        // The field has opened a picker.
        session_.Do({ui::Step::Kind::kBack}, session::ToLook());
      }
    }
    if (judged > 0) return;
    lacks_field_ = true;
    report_.Warn(mode.name() +
                 " changed nothing, since no field of this screen brings up "
                 "the keyboard");
  }

  // Judges the screen at each scroll position, and once more back at the first.
  void JudgePages(oracle::DisplayContext context) {
    const bool from_start = context.at_start;
    const ui::Screen* const full_size = context.full_size;
    std::vector<ui::ScreenPtr> pages = {Judge(context, {})};
    context.scrolled = context.moved = true;
    context.at_start = false;
    while (!context.at_end && pages.size() < kMostPages &&
           pages.front()->ScrollsVertically()) {
      context.at_end =
          !session::ScrollDown(session_, std::nullopt, Detail::kWithDrawing);
      pages.push_back(Judge(context, {}));
    }
    const int depth = static_cast<int>(pages.size()) - (context.at_end ? 2 : 1);
    if (depth > 0 && from_start)
      session::ScrollToTop(session_, std::nullopt, depth);
    for (int i = 0; i < depth && !from_start; ++i)
      session_.Do({ui::Step::Kind::kScrollUp}, session::ToLook());
    if (depth > 0) Capture();
    if (pages.size() > 2) {
      oracle::DisplayContext back = context;
      back.at_end = back.night_differs = back.language_differs = false;
      back.full_size = pages.front().get();
      Judge(back, pages.front());
    }
    if (full_size == nullptr) return;
    context.at_start = from_start;
    ui::Judgement judgement;
    oracle::AddFindings(*pages.front(), context,
                        oracle::FindLostState(pages, context), judgement);
    if (judgement.findings.empty()) return;
    report_.Add(session_.window_mode(), full_size, *pages.front(), judgement,
                false);
    off_page_ = true;
  }

  // Judges the last capture. `beside` is shown with it, if not the full size.
  ui::ScreenPtr Judge(const oracle::DisplayContext& context,
                      const ui::ScreenPtr& beside) {
    ui::ScreenPtr screen =
        session_.screen()->image.empty() ? Capture() : session_.screen();
    ui::Judgement judgement = oracle::JudgeDisplay(*screen, context);
    // A toast goes away, an animation ends, and a picture may yet load.
    constexpr int kMostPauses = 3;
    constexpr base::Millis kLongestToast(3500);
    for (int i = 0; i < kMostPauses &&
                    std::ranges::any_of(
                        judgement.findings,
                        [&](const ui::Finding& finding) {
                          return report_.IsNewError(finding) &&
                                 (i == 0 || finding.type == "missing_image");
                        });
         ++i) {
      session_.Pause(kLongestToast);
      screen = Capture();
      judgement = oracle::JudgeDisplay(*screen, context);
    }
    const ui::WindowMode& mode = session_.window_mode();
    if (chat_ && !context.scrolled)
      oracle::AskModel(*chat_, *screen, context, mode.name(), review_,
                       judgement);
    const bool compared =
        context.full_size != nullptr && mode != held_.With({});
    report_.Add(mode,
                beside != nullptr || compared ? context.full_size : nullptr,
                *screen, judgement, context.scrolled);
    return screen;
  }

  // The test goes on where it was, with what it had typed.
  void Return() {
    Enter(held_);
    const oracle::DisplayContext context = ContextIn(held_);
    const bool changed =
        off_page_ || !session_.IsInApp() ||
        !(oracle::ShowsSameContent(*session_.screen(), context) ||
          is_one_of_many_ || Reopens(context));
    if (changed && !is_one_of_many_ && !Restore())
      report_.Warn(
          "the app is no longer on the screen that the check began on");
    session_.ForgetSince(start_);
  }

  DisplayOutcome Finish() {
    if (chat_ && !chat_->usage().empty()) report_.Note("model", chat_->usage());
    return report_.Finish();
  }

  session::Session& session_;
  replay::Replayer& replayer_;
  DisplayReport report_;
  oracle::DisplayContext context_;
  std::optional<model::Chat> chat_;
  bool review_;
  ui::WindowMode held_;
  // In a gate, the next screen is reached from a clean start.
  bool is_one_of_many_;
  size_t start_;
  ui::ScreenPtr full_size_;

  // Whether a posture has cost the app its page or a draft.
  bool off_page_ = false;
  bool stranded_ = false;
  bool lacks_field_ = false;
};

}  // namespace

void ValidateDisplayOptions(const session::Session& session, Ledger& ledger,
                            const internal::DisplayOptions& options) {
  ledger.baseline();
  ContextFor(session, options);
  oracle::VisionModel(options.model_review);
  for (const Posture& posture : options.postures) {
    for (const ui::WindowMode& mode : posture.modes())
      mode.configuration.Validate();
  }
}

DisplayOutcome InspectDisplay(AppRun& app, Ledger& ledger,
                              const internal::DisplayOptions& options) {
  ValidateDisplayOptions(app.session, ledger, options);
  DisplayRun run(app, ledger, options);
  if (options.postures.empty()) return run.AsItIs();
  Posture all = options.postures.front();
  for (const Posture& posture : options.postures) all = all | posture;
  return run.InEach(all);
}

}  // namespace screenproof::check
