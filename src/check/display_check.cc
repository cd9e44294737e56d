#include "check/display_check.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.h"
#include "check/display_report.h"
#include "oracle/display/display_oracle.h"
#include "oracle/display/lost_state.h"
#include "oracle/display/model_review.h"

namespace screenproof::check {
namespace {

using Detail = session::Session::Detail;
using Kind = ui::Action::Kind;
using device::Reach;

constexpr size_t kMostPages = 8;
constexpr const char* kStranded =
    "the app could not be brought back to its screen, so later postures were "
    "not checked. Make the test's steps repeatable.";

oracle::DisplayContext ContextFor(const session::Session& session,
                                  const internal::DisplayOptions& options) {
  oracle::DisplayContext context{.typed = session.typed()};
  for (const auto& [widgets, type] : options.exemptions) {
    if (std::ranges::count(ui::kDisplayTypes, type.value_or("crash")) == 0)
      throw base::Error(fmt::format(
          "There is no finding of the type {}. Use one of {}.",
          base::Quote(type.value_or("")), fmt::join(ui::kDisplayTypes, ", ")));
    context.ignored.push_back(
        {widgets ? std::optional(widgets->query()) : std::nullopt,
         type.value_or("")});
  }
  context.moved = std::ranges::any_of(session.Actions(), &ui::Action::IsScroll);
  context.at_start = !context.moved;
  return context;
}

class DisplayRun {
 public:
  DisplayRun(session::Session& session, Ledger& ledger,
             const internal::DisplayOptions& options)
      : session_(session),
        report_(session, ledger),
        context_(ContextFor(session, options)),
        chat_(oracle::VisionModel(options.model_review)),
        review_(options.model_review),
        held_(session.window_mode()),
        start_(session.position()) {}

  DisplayOutcome AsItIs() {
    report_.SetPage(*Capture());
    oracle::DisplayContext context = context_;
    context.at_start = false;
    Judge(context, {});
    return Finish();
  }

  DisplayOutcome InEach(const Posture& postures) {
    session_.HideKeyboard();
    if (held_.split) session_.SetWindowMode(held_.With({}));
    full_size_ = Capture();
    report_.SetPage(*full_size_);
    for (const ui::WindowMode& mode : postures.modes()) {
      const ui::WindowMode target = held_.With(mode);
      if (!Survives(target, [&] { Visit(target); })) break;
    }
    // Even an app that is lost gets its window back.
    off_page_ |= std::exchange(stranded_, false);
    Survives(held_, [&] { Return(); });
    if (!report_.has_judged())
      report_.Unjudged(
          "the app took none of the postures that were asked for, as the "
          "warnings say. Leave out those that it or the device does not have.");
    return Finish();
  }

 private:
  ui::ScreenPtr Capture() {
    session_.Look(Detail::kWithPixels);
    const ui::ScreenPtr first = session_.screen();
    // An empty page may still be loading.
    session_.Await(base::Millis(2000), [](const ui::ScreenPtr& screen) {
      return std::ranges::any_of(screen->nodes, [](const ui::Node& node) {
        return !node.text.empty() || node.clickable;
      });
    });
    if (!session_.IsInApp())
      throw base::Error(
          "The app is not on the screen, so its display was not checked. Call "
          "app().Resume() or go back to it first.");
    return session_.screen() == first ? first
                                      : session_.Look(Detail::kWithPixels);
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
    // Threads interleave otherwise than on a phone, so one crash may be the
    // host's.
    const int tries =
        session_.device().has_virtual_time() && CanReplay() ? 2 : 1;
    for (int i = 1; !stranded_; ++i) {
      try {
        step();
        return true;
      } catch (const session::AppDied& death) {
        const std::string summary(base::Lines(death.what()).front());
        if (i < tries) {
          first_crash_ =
              fmt::format("on the way to {}, {}", mode.name(), summary);
        } else {
          first_crash_.clear();
          ReportCrash(mode, death.what());
        }
        stranded_ = !Rebuild(std::nullopt);
        if (i == tries) break;
      } catch (const base::Error& error) {
        report_.Unjudged(error.what());
        return false;
      }
    }
    if (stranded_) report_.Unjudged(kStranded);
    return !stranded_;
  }

  void ReportCrash(const ui::WindowMode& mode, const std::string& log) {
    // The exception's class names the crash; its message may hold anything.
    const size_t name = log.find(": ") + 2;
    ui::Judgement judgement{Verdict::kPass, {}, ""};
    oracle::AddFindings(
        *full_size_, context_,
        {{.type = "crash",
          .evidence = log,
          .explanation = "The app does not survive this change. The picture is "
                         "from before it.",
          .widget = log.substr(name, log.find_first_of(":\n", name) - name)}},
        judgement);
    report_.Add(mode, nullptr, *full_size_, judgement, false);
  }

  // A server keeps what the steps did, so they cannot be done twice.
  bool CanReplay() const { return !session_.is_signed_in(); }

  // Does the test's steps again from a reset, in a posture or as they were.
  bool Rebuild(const std::optional<ui::WindowMode>& mode) {
    if (!CanReplay()) return false;
    try {
      mode ? session_.RewindIn(*mode, start_) : session_.Rewind(start_);
      return true;
    } catch (const base::Error&) {
      return false;
    } catch (const session::AppDied&) {
      if (mode) throw;
      return false;
    }
  }

  void Visit(const ui::WindowMode& mode) {
    if (std::exchange(off_page_, false) && !Rebuild(std::nullopt))
      throw base::Error(kStranded);
    const Reach reach = session_.SetWindowMode(mode);
    if (reach != Reach::kReached) {
      report_.Warn(Explain(reach, mode));
      return;
    }
    oracle::DisplayContext context = ContextIn(mode);
    if (!oracle::ShowsSameContent(*Capture(), context)) {
      // The change has closed a dialog, so it is opened again in the posture.
      const ui::ScreenPtr elsewhere = session_.screen();
      ui::Judgement judgement{Verdict::kPass, {}, ""};
      oracle::AddFindings(*elsewhere, context,
                          oracle::FindLostState({elsewhere}, context),
                          judgement);
      if (!judgement.findings.empty())
        report_.Add(mode, full_size_.get(), *elsewhere, judgement, false);
      off_page_ = CanReplay();
      if (!Rebuild(mode) && session_.window_mode() != mode)
        session_.SetWindowMode(mode);
      if (!oracle::ShowsSameContent(*Capture(), context)) {
        report_.Warn(fmt::format(
            "in {} the app shows other content than before, and that was "
            "checked. To check a dialog, Hold the posture and then open it",
            mode.name()));
        context.full_size = nullptr;
      }
    }
    JudgePages(context);
  }

  bool Scroll(Kind direction) {
    const ui::ScreenPtr before = session_.screen();
    if (!before->ScrollsVertically()) return false;
    session_.Perform({direction, before, before->MainScroller()->index, ""},
                     Detail::kWithPixels);
    return session::Session::Layout(*session_.screen()) !=
           session::Session::Layout(*before);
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
      context.at_end = !Scroll(Kind::kScrollDown);
      pages.push_back(Judge(context, {}));
    }
    for (size_t i = context.at_end ? 2 : 1; i < pages.size(); ++i)
      Scroll(Kind::kScrollUp);
    if (pages.size() > 2) {
      oracle::DisplayContext back = context;
      back.at_end = back.night_differs = back.language_differs = false;
      back.full_size = pages.front().get();
      Judge(back, pages.front());
    }
    if (full_size == nullptr) return;
    context.at_start = from_start;
    ui::Judgement judgement{Verdict::kPass, {}, ""};
    oracle::AddFindings(*pages.front(), context,
                        oracle::FindLostState(pages, context), judgement);
    if (judgement.findings.empty()) return;
    report_.Add(session_.window_mode(), full_size, *pages.front(), judgement,
                false);
    off_page_ = CanReplay();
  }

  // Judges the last capture. `beside` is shown with it, if not the full size.
  ui::ScreenPtr Judge(const oracle::DisplayContext& context,
                      const ui::ScreenPtr& beside) {
    ui::ScreenPtr screen = session_.screen();
    ui::Judgement judgement = oracle::JudgeDisplay(*screen, context);
    // A toast goes away, an animation ends, and a picture may yet load.
    constexpr int kMostPauses = 3;
    for (int i = 0; i < kMostPauses &&
                    std::ranges::any_of(
                        judgement.findings,
                        [&](const ui::Finding& finding) {
                          return report_.IsNewError(finding) &&
                                 (i == 0 || finding.type == "missing_image");
                        });
         ++i) {
      session_.Pause(base::Millis(3500));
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
    session_.SetWindowMode(held_);
    const oracle::DisplayContext context = ContextIn(held_);
    const bool changed = off_page_ || !session_.IsInApp() ||
                         !oracle::ShowsSameContent(*session_.screen(), context);
    if (changed && !Rebuild(std::nullopt))
      report_.Warn(
          "the app is no longer on the screen that the check began on");
    session_.ForgetSince(start_);
  }

  DisplayOutcome Finish() {
    if (!first_crash_.empty())
      report_.Warn(first_crash_ + "; that did not happen again");
    if (chat_ && !chat_->usage().empty()) report_.Note("model", chat_->usage());
    return report_.Finish();
  }

  session::Session& session_;
  DisplayReport report_;
  oracle::DisplayContext context_;
  std::optional<model::Chat> chat_;
  bool review_;
  ui::WindowMode held_;
  size_t start_;
  ui::ScreenPtr full_size_;
  std::string first_crash_;
  // Whether a posture has cost the app its page or a draft.
  bool off_page_ = false;
  bool stranded_ = false;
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

DisplayOutcome InspectDisplay(session::Session& session, Ledger& ledger,
                              const internal::DisplayOptions& options) {
  ValidateDisplayOptions(session, ledger, options);
  session.MarkConstants();
  DisplayRun run(session, ledger, options);
  if (options.postures.empty()) return run.AsItIs();
  Posture all = options.postures.front();
  for (const Posture& posture : options.postures) all = all | posture;
  return run.InEach(all);
}

}  // namespace screenproof::check
