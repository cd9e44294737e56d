#include "check/display_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "check/wording.h"
#include "oracle/display/display_oracle.h"

namespace screenproof::check {
namespace {

using Detail = session::Session::Detail;

// Resizing recreates an activity, which may close a dialog or go to its start.
bool ShowsSameContent(const ui::Screen& screen, const ui::Screen& full_size) {
  int labels = 0;
  int known = 0;
  for (const ui::Node& node : screen.nodes) {
    if (node.text.empty() && node.description.empty()) continue;
    ++labels;
    known += std::ranges::any_of(full_size.nodes,
                                 [&](const ui::Node& other) {
                                   return other.text == node.text &&
                                          other.description == node.description;
                                 })
                 ? 1
                 : 0;
  }
  return known * 2 >= labels;
}

class DisplayRun {
 public:
  DisplayRun(session::Session& session, const internal::DisplayOptions& options)
      : session_(session) {
    context_.typed = session.typed();
    for (const Selector& selector : options.ignored)
      context_.ignored.push_back(selector.query());
  }

  ui::ScreenPtr Capture() {
    session_.Look();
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
    return session_.Look(Detail::kWithPixels);
  }

  // Judges the screen now. `full_size` may be null.
  void Judge(const ui::ScreenPtr& full_size) {
    const ui::ScreenPtr screen = Capture();
    const std::string where =
        fmt::format("{} ({}x{})", session_.window_mode().name(),
                    screen->task.width(), screen->task.height());
    context_.full_size =
        full_size != nullptr && ShowsSameContent(*screen, *full_size)
            ? full_size.get()
            : nullptr;
    if (full_size != nullptr && context_.full_size == nullptr) {
      details_.emplace_back(
          "warning",
          "in " + where +
              " the app shows other content than at full size, and that was "
              "checked. To check a dialog, Hold the posture and then open it");
    }
    const ui::Judgement judgement = oracle::JudgeDisplay(*screen, context_);
    std::vector<ui::Panel> panels = {
        oracle::MarkedPanel(where, *screen, judgement.findings)};
    if (full_size != nullptr)
      panels.insert(panels.begin(),
                    FullSizePanel(*full_size, judgement.findings));
    const std::string picture =
        session_.evidence().Save("display-" + session_.window_mode().name(),
                                 panels, judgement.verdict != Verdict::kPass);

    checked_.push_back(where + ": " + judgement.summary);
    if (judgement.verdict == Verdict::kInconclusive)
      unjudged_ = fmt::format("the display was not checked in {}: {}.", where,
                              judgement.summary);
    bool reported = judgement.verdict == Verdict::kInconclusive;
    for (const ui::Finding& finding : judgement.findings) {
      // The same widget at another stop of the divider is the same defect.
      const std::string widget =
          finding.nodes.empty()
              ? finding.evidence
              : screen->KeyOf((*screen)[finding.nodes.front()]);
      if (!seen_
               .insert(fmt::format("{}{}{}", finding.is_error(), finding.type,
                                   widget))
               .second)
        continue;
      errors_ += finding.is_error() ? 1 : 0;
      details_.emplace_back(
          finding.is_error() ? "defect" : "warning",
          fmt::format("{} in {}: {}", finding.type, where, finding.evidence));
      reported = true;
    }
    if (reported) details_.emplace_back("picture", picture);
  }

  void Skip(const ui::WindowMode& mode) {
    details_.emplace_back(
        "warning", "this device's divider has no stop for " + mode.name());
  }

  CheckResult Finish() {
    if (checked_.empty())
      unjudged_ =
          "the divider has none of the stops that were asked for. Use "
          "SplitScreen(), which takes those that the device has.";
    const Verdict verdict = errors_ > 0         ? Verdict::kFail
                            : unjudged_.empty() ? Verdict::kPass
                                                : Verdict::kInconclusive;
    Message message(verdict == Verdict::kInconclusive ? unjudged_ : "");
    if (verdict != Verdict::kInconclusive) {
      message.Add("Expected", "no display defect")
          .Add("Actual", errors_ > 0 ? fmt::format("{} defect{}", errors_,
                                                   errors_ == 1 ? "" : "s")
                                     : "none; " + base::Join(checked_, "; "));
    }
    for (const auto& [label, text] : details_) message.Add(label, text);
    return message.Finish(verdict, session_);
  }

 private:
  ui::Panel FullSizePanel(const ui::Screen& full_size,
                          const std::vector<ui::Finding>& findings) const {
    ui::Panel panel{"full_screen", full_size.image, {}};
    for (const ui::Finding& finding : findings) {
      for (const int index : finding.full_size_nodes)
        panel.outlines.push_back(
            {full_size[index].bounds, "", ui::Outline::Tone::kGood});
    }
    return panel;
  }

  session::Session& session_;
  oracle::DisplayContext context_;
  std::vector<std::pair<std::string, std::string>> details_;
  std::vector<std::string> checked_;
  std::set<std::string> seen_;
  std::string unjudged_;
  int errors_ = 0;
};

}  // namespace

CheckResult CheckDisplay(session::Session& session,
                         const internal::DisplayOptions& options) {
  DisplayRun run(session, options);
  if (options.postures.empty()) {
    run.Judge(nullptr);
    return run.Finish();
  }
  const ui::WindowMode before = session.window_mode();
  session.HideKeyboard();
  if (before.split) session.SetWindowMode({});
  const ui::ScreenPtr full_size = run.Capture();
  for (const Posture& posture : options.postures) {
    for (const ui::WindowMode& mode : posture.modes()) {
      try {
        if (session.SetWindowMode(mode)) {
          run.Judge(mode.split ? full_size : nullptr);
        } else {
          run.Skip(mode);
        }
      } catch (const session::AppDied& death) {
        Message message;
        message.Add("Expected", "no display defect")
            .Add("Actual", fmt::format("crash on the way to {}: {}",
                                       mode.name(), death.what()));
        return message
            .Add("picture",
                 session.evidence().Save(
                     "display-crash",
                     {{"before the crash", full_size->image, {}}}, true))
            .Finish(Verdict::kFail, session);
      }
    }
  }
  session.SetWindowMode(before);
  return run.Finish();
}

}  // namespace screenproof::check
