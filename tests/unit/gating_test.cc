// Postures as values, and the files that a team stores.

#include <gmock/gmock.h>
#include <unistd.h>

#include "screenproof/posture.h"
#include "ui/baseline.h"
#include "ui/window_mode.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::HasSubstr;

TEST(Posture, SetsCombineAndAreNamed) {
  EXPECT_EQ(SplitScreen().name(), "split_top");
  EXPECT_EQ((SplitScreen() & FontScale(1.5)).name(), "split_top_font_150");
  EXPECT_EQ((Folded() | NightMode() | Folded()).name(), "folded_or_night");
  EXPECT_EQ((AppLocale("pt_BR") & WindowSize(320, 480)).name(),
            "size_320x480_locale_pt_BR");
  EXPECT_EQ((Folded() & Unfolded()).name(), "unfolded");
  EXPECT_EQ(((SplitScreen() | FullScreen()) & Foldable()).Each().size(), 12);
  EXPECT_EQ(((SplitScreen() & NightMode()) & FullScreen()).name(), "night");
}

class BaselineFile : public ::testing::Test {
 protected:
  ~BaselineFile() override { std::filesystem::remove(file_); }

  ui::Baseline Load(const std::string& text) {
    base::WriteFile(file_, text);
    return ui::Baseline::Load(file_);
  }

  const base::Path file_ =
      base::PrivateFolder() / fmt::format("baseline-{}.json", getpid());
  const std::string first_version_ = R"({"version": 1, "findings": [
    {"id": "6c5164a8c3", "app": "app.test", "screen": "Main", "type": "split_mismatch", "widget": "Button id/done",
     "test": "Notes.Fits", "posture": "split_top_small", "reason": "Grüße", "false_alarm": true}]})";
};

TEST_F(BaselineFile, TheFirstVersionOpensWholeAndKeepsItsIds) {
  Load(first_version_).Save(file_);
  const ui::Decision decision = ui::Baseline::Load(file_).decisions.at(0);
  EXPECT_EQ(decision.reason, "Grüße");
  EXPECT_TRUE(decision.false_alarm);
  EXPECT_EQ(decision.defect.posture, "split_top_small");
  ui::Defect elsewhere = decision.defect;
  elsewhere.type = "fold_mismatch";
  elsewhere.test = elsewhere.posture = "other";
  EXPECT_EQ(ui::DefectId(elsewhere), decision.defect.id);
}

TEST_F(BaselineFile,
       AnEntryOfTheFirstVersionCoversItsActivityAndANewOneItsPage) {
  ui::Baseline baseline = Load(first_version_);
  ui::Defect defect = baseline.decisions.at(0).defect;
  defect.page = "tab one";
  defect.id = ui::DefectId(defect);
  EXPECT_NE(baseline.Covering(defect), nullptr);
  baseline.decisions = {{defect, "later"}};
  EXPECT_NE(baseline.Covering(defect), nullptr);
  defect.page = "tab two";
  defect.id = ui::DefectId(defect);
  EXPECT_EQ(baseline.Covering(defect), nullptr);
}

TEST_F(BaselineFile, ItMayBeSavedAsWindowsDoes) {
  EXPECT_EQ(Load("\xef\xbb\xbf" + first_version_ + "\r\n\r\n").decisions.size(),
            1);
}

TEST_F(BaselineFile, DamageIsAnErrorThatNamesTheFile) {
  for (const std::string& text :
       {std::string("<<<<<<< HEAD"),
        std::string(R"({"version": 1, "findings": 3})"),
        std::string(100'000, '[')})
    EXPECT_THAT(ErrorOf([&] { Load(text); }),
                HasSubstr(file_.string() + " cannot be read"));
  for (const std::string& text : Mutations(first_version_, 200))
    EXPECT_THAT(ErrorOf([&] { Load(text); }),
                ::testing::AnyOf("no error", HasSubstr("cannot be read")));
}

}  // namespace
}  // namespace screenproof::test
