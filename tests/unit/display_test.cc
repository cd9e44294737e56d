// Each display check has a screen that it must flag, and a look-alike.

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "oracle/display/display_oracle.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Draws each text from its node's top left corner, clipped to the node. A node
// with the id "opaque" gets a background.
ui::Screen Drawn(const std::string& children, int height = 800) {
  ui::Screen screen = Page(children, height);
  cv::Mat canvas(800, 400, CV_8UC3, cv::Scalar::all(255));
  for (const ui::Node& node : screen.nodes) {
    cv::Mat part = canvas({node.bounds.left, node.bounds.top,
                           node.bounds.width(), node.bounds.height()});
    if (node.id == "opaque") part = cv::Scalar(250, 200, 80);
    cv::putText(part, node.text, {2, 17}, cv::FONT_HERSHEY_SIMPLEX, 0.7,
                cv::Scalar::all(0), 2);
  }
  screen.image = ui::Image(400, 800, {canvas.datastart, canvas.dataend});
  return screen;
}

std::vector<std::string> Errors(const ui::Screen& screen,
                                const oracle::DisplayContext& context = {}) {
  const ui::Judgement judgement = oracle::JudgeDisplay(screen, context);
  std::vector<std::string> types;
  for (const ui::Finding& finding : judgement.findings) {
    if (finding.is_error()) types.push_back(finding.type);
  }
  EXPECT_EQ(judgement.verdict, types.empty() ? Verdict::kPass : Verdict::kFail)
      << judgement.summary;
  return types;
}

std::vector<std::string> ErrorsAgainst(const ui::Screen& full_size,
                                       const ui::Screen& screen) {
  return Errors(screen, {&full_size, {}, {}});
}

TEST(NullText, IsFlaggedAloneOrAppended) {
  for (const char* text : {"null", "Due null", "Subtitlesnull", "NaN %",
                           "https://a.example/null", "[object Object]"}) {
    EXPECT_THAT(Errors(Drawn(Label(text, {0, 100, 400, 130}))),
                ElementsAre("null_display"))
        << text;
  }
  for (const char* text :
       {"Annulled", "Null Island", "null and void", "Finance"}) {
    EXPECT_THAT(Errors(Drawn(Label(text, {0, 100, 400, 130}))), IsEmpty())
        << text;
  }
}

TEST(NullText, IsFineIfTheTestTypedIt) {
  EXPECT_THAT(Errors(Drawn(Label("Hi null", {0, 100, 400, 130})),
                     {nullptr, {"null"}, {}}),
              IsEmpty());
  EXPECT_THAT(
      Errors(Drawn(Xml("EditText", {0, 100, 400, 130}, R"(text="null")"))),
      IsEmpty());
}

TEST(Truncation, ALineCutInHalfIsFlaggedUnlessAScrollerClipsIt) {
  const std::string cut = Label("Account details", {0, 100, 400, 110});
  EXPECT_THAT(Errors(Drawn(cut)), ElementsAre("text_truncation"));
  EXPECT_THAT(Errors(Drawn(Xml("ListView", {0, 0, 400, 110}, "", cut))),
              IsEmpty());
  EXPECT_THAT(Errors(Drawn(Label("Account details", {0, 100, 400, 118}))),
              IsEmpty())
      << "tight bounds";
}

TEST(Truncation, ASideCutNeedsTheFullSizeOrExactFacts) {
  const ui::Screen narrow = Drawn(Label("Account details", {0, 100, 86, 130}));
  EXPECT_THAT(Errors(narrow), IsEmpty());
  EXPECT_THAT(ErrorsAgainst(Drawn(Label("Account details", {0, 100, 400, 130})),
                            narrow),
              ElementsAre("text_truncation"));
  EXPECT_THAT(Errors(Drawn(Label("Account details", {0, 100, 86, 130},
                                 R"(text-frame="[2,102][170,118]")"))),
              ElementsAre("text_truncation"));
}

TEST(Truncation, AnEllipsisIsAnErrorOnlyOnAButton) {
  const std::string facts = R"(text-frame="[2,102][60,118]" ellipsized="true")";
  EXPECT_THAT(Errors(Drawn(Button("Save", {0, 100, 99, 130}, facts))),
              ElementsAre("text_truncation"));
  EXPECT_THAT(Errors(Drawn(Label("Save", {0, 100, 99, 130}, facts))),
              IsEmpty());
}

TEST(Overlap, NeedsGlyphsInTheSamePlace) {
  const std::string first = Label("Welcome aboard", {0, 100, 400, 130});
  const ui::Screen full_size =
      Drawn(first + Label("Terms of use", {0, 700, 400, 730}));
  EXPECT_THAT(
      ErrorsAgainst(full_size,
                    Drawn(first + Label("Terms of use", {0, 106, 400, 136}))),
      ElementsAre("text_overlap"));
  EXPECT_THAT(
      ErrorsAgainst(full_size,
                    Drawn(first + Label("Terms of use", {0, 124, 400, 154}))),
      IsEmpty())
      << "only the boxes overlap";
}

TEST(Overlap, APageUnderADrawerIsFine) {
  const std::string drawer =
      Xml("LinearLayout", {0, 0, 300, 800}, R"(resource-id="opaque")",
          Label("Archive of notes", {0, 106, 300, 136}));
  EXPECT_THAT(
      Errors(Drawn(Label("Welcome aboard", {0, 100, 400, 130}) + drawer)),
      IsEmpty());
}

TEST(Occlusion, ACoveredButtonIsFlaggedUnlessItScrollsClear) {
  const std::string save = Button("Save changes", {0, 300, 200, 330});
  const auto banner = [](int top) {
    return Xml("ImageView", {0, top, 400, top + 60}, R"(resource-id="opaque")");
  };
  EXPECT_THAT(
      ErrorsAgainst(Drawn(save + banner(740)), Drawn(save + banner(310), 370)),
      ElementsAre("widget_occlusion"));
  const std::string scrolling =
      Xml("ScrollView", {0, 0, 400, 370}, R"(scrollable="true")", save);
  EXPECT_THAT(ErrorsAgainst(Drawn(scrolling + banner(740)),
                            Drawn(scrolling + banner(310), 370)),
              IsEmpty());
  EXPECT_THAT(Errors(Drawn(save + Xml("ImageView", {184, 296, 204, 312},
                                      R"(resource-id="opaque")"))),
              IsEmpty())
      << "a badge";
}

TEST(LostControls, AButtonPushedOutIsFlaggedUnlessThePageScrolls) {
  const std::string heading = Label("Profile", {0, 100, 400, 130});
  const std::string done = Button("Done", {0, 600, 400, 650});
  const ui::Screen full_size = Drawn(heading + done);
  EXPECT_THAT(ErrorsAgainst(full_size, Drawn(heading, 300)),
              ElementsAre("split_mismatch"));
  EXPECT_THAT(
      ErrorsAgainst(full_size, Drawn(Xml("ScrollView", {0, 0, 400, 300},
                                         R"(scrollable="true")", heading),
                                     300)),
      IsEmpty());
  EXPECT_THAT(
      Errors(Drawn(heading, 300),
             {&full_size, {}, {{ui::Query::Kind::kText, "Done", 0, {}}}}),
      IsEmpty())
      << "ignored";
}

TEST(Display, WithoutPixelsOrWidgetsThereIsNoPass) {
  ui::Screen screen = Page(Label("Profile", {0, 100, 400, 130}));
  EXPECT_EQ(oracle::JudgeDisplay(screen).verdict, Verdict::kInconclusive);
  screen.image = Drawn("").image;
  EXPECT_EQ(oracle::JudgeDisplay(screen).verdict, Verdict::kInconclusive);
  EXPECT_THAT(oracle::JudgeDisplay(screen).summary, HasSubstr("blank"));
  EXPECT_EQ(oracle::JudgeDisplay(Drawn("")).verdict, Verdict::kInconclusive);
}

}  // namespace
}  // namespace screenproof::test
