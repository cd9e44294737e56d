#include "check/state_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "check/behavior_check.h"
#include "check/wording.h"
#include "oracle/behavior/behavior_oracle.h"
#include "replay/interruption.h"

namespace screenproof::check {

namespace {

class StateRun {
 public:
  explicit StateRun(AppRun& run)
      : session_(run.session),
        replayer_(run.replayer),
        start_(session_.position()) {}

  CheckResult Run() {
    session_.Look();
    if (!session_.IsInApp())
      throw base::Error(
          "The app is not on the screen, so its state was not checked. Call "
          "app().Resume() first.");
    LearnNoise();
    for (const replay::Interruption interruption : replay::kInterruptions) {
      try {
        Try(interruption);
      } catch (const session::AppDied& death) {
        ui::Judgement crash = replayer_.JudgeCrash(death.incident());
        for (ui::Finding& finding : crash.findings)
          Add(std::move(finding), interruption, {});
        std::ranges::move(crash.unjudged,
                          std::back_inserter(judgement_.unjudged));
        is_astray_ = true;
      }
      Return();
    }
    return Finish();
  }

 private:
  using Look = session::Session::Detail;

  void Return() {
    if (std::exchange(is_astray_, false)) replayer_.Rewind(start_);
    session_.ForgetSince(start_);
  }

  // The plain side, twice: what changes with no interruption, or differs
  // between two runs, is nobody's loss.
  void LearnNoise() {
    constexpr std::chrono::seconds kLongestToast(4);
    const ui::ScreenPtr first = session_.screen();
    session_.Pause(kLongestToast);
    NoteNoise(*first, *session_.screen());
    if (!session_.traits().is_quick || session_.DataLasts()) return;
    for (int run = 0; run < 2; ++run) {
      const ui::ScreenPtr earlier = std::exchange(plain_next_, TakeNextStep());
      if (earlier != nullptr) NoteNoise(*earlier, *plain_next_);
      Return();
    }
  }

  void NoteNoise(const ui::Screen& first, const ui::Screen& second) {
    const oracle::Facts a = oracle::FactsOf(first);
    const oracle::Facts b = oracle::FactsOf(second);
    for (const oracle::Difference& difference : oracle::Differences(a, b))
      noise_.insert(difference.key);
  }

  // Back saves in many editors, and so shows what the app still holds.
  ui::ScreenPtr TakeNextStep() {
    is_astray_ = true;
    session_.Do({ui::Step::Kind::kBack}, session::ToLook(), Look::kWithPixels);
    return session_.screen();
  }

  void Try(replay::Interruption interruption) {
    session_.Look(Look::kWithPixels);
    if (const session::Taken taken = replay::Interrupt(
            session_, interruption, session::ToLook(), Look::kWithPixels);
        !taken)
      return left_out_.push_back(
          fmt::format("{}, since {}", replay::NameOf(interruption), taken.why));
    tried_.emplace_back(replay::NameOf(interruption));
    oracle::Story story;
    story.Follow({session_.trace(), session_.screen()});
    oracle::JudgeScreens(story, story.size() - 1);
    std::erase_if(story.findings, [&](const ui::Finding& finding) {
      return !finding.compared || noise_.contains(finding.compared->fact);
    });
    for (const ui::Finding& finding : story.findings)
      Add(finding, interruption, PanelsFor(story.trace(), finding));
    is_astray_ = !story.findings.empty() ||
                 !story.AreOfOnePage(start_, story.size() - 1);
    if (is_astray_ || plain_next_ == nullptr) return;
    const ui::ScreenPtr next = TakeNextStep();
    if (const std::optional<ui::Finding> later =
            oracle::JudgeTwins(*plain_next_, *next);
        later && !noise_.contains(
                     later->compared.value_or(ui::Finding::Compared()).fact))
      Add(*later, interruption,
          {{"Back, uninterrupted", plain_next_->image, {}},
           {"Back, interrupted", next->image, {}}});
  }

  // One loss is reported once, with all that brings it about.
  void Add(ui::Finding finding, replay::Interruption interruption,
           const std::vector<ui::Panel>& panels) {
    const auto key = [](const ui::Finding& one) {
      return one.type + one.widget + (one.compared ? one.compared->fact : "");
    };
    const auto known =
        std::ranges::find(judgement_.findings, key(finding), key);
    if (known != judgement_.findings.end()) {
      losses_[known - judgement_.findings.begin()].causes.emplace_back(
          replay::NameOf(interruption));
      return;
    }
    losses_.push_back(
        {{std::string(replay::NameOf(interruption))},
         panels.empty()
             ? ""
             : session_.evidence().Save("state", panels, finding.is_error())});
    judgement_.findings.push_back(std::move(finding));
  }

  CheckResult Finish() {
    if (!tried_.empty()) judgement_.seen.push_back(base::Join(tried_, ", "));
    if (tried_.empty() && judgement_.findings.empty())
      judgement_.unjudged.push_back("no interruption could be made: " +
                                    base::Join(left_out_, "; "));
    Message message(judgement_);
    message.Add("Expected", "the screen survives every interruption");
    for (size_t i = 0; i < losses_.size(); ++i) {
      const ui::Finding& finding = judgement_.findings[i];
      message
          .Add(finding.is_error() ? "Actual" : "warning",
               finding.type + ": " + finding.evidence)
          .Add("by", base::Join(losses_[i].causes, ", "));
      if (!losses_[i].picture.empty())
        message.Add("picture", losses_[i].picture);
    }
    if (message.verdict() == Verdict::kPass)
      message.Add(
          "picture",
          session_.evidence().Save(
              "state", {{"", session_.Look(Look::kWithPixels)->image, {}}},
              false));
    message.Add("tried", base::Join(tried_, ", "));
    for (const std::string& reason : left_out_) message.Add("left out", reason);
    return message.Finish(session_);
  }

  struct Loss {
    std::vector<std::string> causes;
    std::string picture;
  };

  session::Session& session_;
  replay::Replayer& replayer_;
  size_t start_;
  bool is_astray_ = false;
  std::set<std::string> noise_;
  // The screen after the next step, with no interruption. Null where that step
  // is not taken.
  ui::ScreenPtr plain_next_;
  ui::Judgement judgement_;
  // One for each finding.
  std::vector<Loss> losses_;
  std::vector<std::string> tried_;
  std::vector<std::string> left_out_;
};

}  // namespace

CheckResult CheckState(AppRun& run) { return StateRun(run).Run(); }

}  // namespace screenproof::check
