// Each display check has a screen that it must flag, and a look-alike.

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "model_server.h"
#include "oracle/display/bare_image.h"
#include "oracle/display/display_oracle.h"
#include "oracle/display/keyboard.h"
#include "oracle/display/lost_state.h"
#include "oracle/display/model_review.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Draws each text from its node's top left corner, clipped to the node. A node
// with the id "opaque" or "black" gets a background, and one that is described
// as "drawn" a ring. "pale" makes its text grey.
ui::Screen Drawn(const std::string& children, int height = 800) {
  ui::Screen screen = Page(children, height);
  cv::Mat canvas(800, 400, CV_8UC3, cv::Scalar::all(255));
  for (const ui::Node& node : screen.nodes) {
    cv::Mat part = canvas({node.bounds.left, node.bounds.top,
                           node.bounds.width(), node.bounds.height()});
    if (node.id == "opaque") part = cv::Scalar(250, 200, 80);
    if (node.id == "black") part = cv::Scalar::all(10);
    if (node.description == "drawn")
      cv::circle(part, {part.cols / 2, part.rows / 2}, part.rows / 3,
                 cv::Scalar::all(0), 3);
    cv::putText(part, node.text, {2, 17}, cv::FONT_HERSHEY_SIMPLEX, 0.7,
                cv::Scalar::all(node.description == "pale" ? 200 : 0), 2);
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
  EXPECT_EQ(ui::VerdictOf(judgement),
            types.empty() ? Verdict::kPass : Verdict::kFail)
      << judgement.summary();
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

TEST(Truncation, ASideCutIsFoundByItsLettersTheFullSizeOrExactFacts) {
  EXPECT_THAT(Errors(Drawn(Label("Account details", {0, 100, 86, 130}))),
              ElementsAre("text_truncation"));
  // These are drawn as question marks.
  const ui::Screen narrow = Drawn(Label("アカウント", {0, 100, 82, 130}));
  EXPECT_THAT(Errors(narrow), IsEmpty());
  EXPECT_THAT(
      ErrorsAgainst(Drawn(Label("アカウント", {0, 100, 400, 130})), narrow),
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

TEST(Overlap, PaleStrokesThroughADarkTextAreFound) {
  const auto pale = [](int top) {
    return Label("No tasks are open", {0, top, 400, top + 30},
                 R"(content-desc="pale")");
  };
  const std::string dark = Label("Welcome aboard", {0, 100, 400, 130});
  EXPECT_THAT(Errors(Drawn(pale(101) + dark)), ElementsAre("text_overlap"));
  EXPECT_THAT(Errors(Drawn(pale(124) + dark)), IsEmpty());
}

TEST(UnreadableText, ADrawerDimsThePageBesideIt) {
  const auto errors = [](const std::string& drawer) {
    ui::Screen screen =
        Drawn(Xml("DrawerLayout", {0, 0, 400, 800}, "",
                  Xml("FrameLayout", {0, 0, 400, 800}, "",
                      Label("Balance due", {200, 100, 400, 130})) +
                      drawer));
    std::vector<uint8_t> dimmed(screen.image.at(0, 0),
                                screen.image.at(399, 799) + 3);
    for (size_t i = 0; i < dimmed.size() / 2; ++i) dimmed[i] /= 6;
    screen.image = ui::Image(400, 800, dimmed);
    return Errors(screen);
  };
  EXPECT_THAT(errors(""), ElementsAre("unreadable_text"));
  EXPECT_THAT(errors(Xml("ListView", {0, 0, 180, 800})), IsEmpty());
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
  EXPECT_THAT(Errors(Drawn(heading, 300),
                     {&full_size,
                      {},
                      {{ui::Query{ui::Query::Kind::kText, "Done", 0, {}}}}}),
              IsEmpty())
      << "ignored";
  EXPECT_THAT(
      ErrorsAgainst(full_size,
                    Drawn(heading + Xml("View", {180, 150, 220, 160},
                                        R"(content-desc="Drag handle")"),
                          300)),
      IsEmpty());
  EXPECT_THAT(
      ErrorsAgainst(
          Drawn(heading + Button("Undo", {0, 600, 400, 650},
                                 R"(resource-id="a:id/snackbar_action")")),
          Drawn(heading, 300)),
      IsEmpty());
}

TEST(Display, WithoutPixelsOrWidgetsThereIsNoPass) {
  ui::Screen screen = Page(Label("Profile", {0, 100, 400, 130}));
  EXPECT_EQ(ui::VerdictOf(oracle::JudgeDisplay(screen)),
            Verdict::kInconclusive);
  screen.image = Drawn("").image;
  EXPECT_EQ(ui::VerdictOf(oracle::JudgeDisplay(screen)),
            Verdict::kInconclusive);
  EXPECT_THAT(oracle::JudgeDisplay(screen).summary(), HasSubstr("blank"));
  EXPECT_EQ(ui::VerdictOf(oracle::JudgeDisplay(Drawn(""))),
            Verdict::kInconclusive);
}

TEST(Truncation, HiddenWordsAreAnErrorUnlessTheyAreAPreview) {
  const std::string label = Label("Account details", {0, 100, 92, 130});
  EXPECT_THAT(Errors(Drawn(label)), ElementsAre("text_truncation"));
  EXPECT_THAT(Errors(Drawn(label), {.typed = {"Account details"}}), IsEmpty());
  EXPECT_THAT(Errors(Drawn(Label("Account details", {0, 100, 92, 130},
                                 R"(text-moves="true")"))),
              IsEmpty())
      << "a marquee";
}

TEST(Truncation, ASecondLineBeyondAScrollersEdgeIsNotHidden) {
  EXPECT_THAT(
      Errors(Drawn(Xml("ListView", {0, 0, 400, 130}, R"(scrollable="true")",
                       Label("Account details", {0, 100, 92, 130})))),
      IsEmpty());
}

TEST(Truncation, ALabelThatDrawsAnotherTextIsNotCut) {
  ui::Screen day = Drawn(Label("15", {0, 100, 48, 130}));
  day.nodes[1].text = "Tuesday, December 15";
  EXPECT_THAT(Errors(day), IsEmpty());
}

TEST(Truncation, TheFootOfARowThatHasScrolledOutIsNoCut) {
  ui::Screen screen =
      Drawn(Xml("ListView", {0, 0, 400, 700}, R"(scrollable="true")",
                Label("Create new label", {0, 100, 400, 130})));
  screen.image = screen.image.Veiled({{0, 0, 400, 112}}).Public();
  screen.nodes[1].bounds.top = screen.nodes[2].bounds.top = 112;
  EXPECT_THAT(Errors(screen), IsEmpty());
}

TEST(Truncation, BoundsThatAnOverlayTrimmedAreNoCut) {
  ui::Screen screen = Drawn(Label("Account details", {0, 100, 400, 130}));
  screen.nodes[1].bounds.bottom = 112;
  EXPECT_THAT(Errors(screen), IsEmpty());
}

TEST(Overlap, IsFoundInOneCaptureAndThroughAPager) {
  const std::string first = Label("Welcome aboard", {0, 100, 400, 130});
  const std::string second = Label("Terms of use", {30, 104, 400, 134});
  EXPECT_THAT(Errors(Drawn(first + second)), ElementsAre("text_overlap"));
  EXPECT_THAT(Errors(Drawn(Xml("ViewPager", {0, 0, 400, 140},
                               R"(scrollable="true")", first) +
                           second)),
              ElementsAre("text_overlap"));
  EXPECT_THAT(Errors(Drawn(Xml("ListView", {0, 0, 400, 140},
                               R"(scrollable="true")", first) +
                           second)),
              IsEmpty());
}

TEST(Occlusion, NamesWhatIsOnTop) {
  const auto explanation = [](int label_order) {
    const ui::Screen screen =
        Drawn(Xml("ImageView", {60, 90, 100, 130},
                  R"(content-desc="drawn" drawing-order="2")") +
              Label("Welcome aboard", {0, 100, 400, 130},
                    fmt::format(R"(drawing-order="{}")", label_order)));
    return oracle::JudgeDisplay(screen).findings.at(0).explanation;
  };
  EXPECT_THAT(explanation(1), HasSubstr("widget is drawn over a text"));
  EXPECT_THAT(explanation(3), HasSubstr("text is drawn over a widget"));
}

TEST(Occlusion, AFloatingButtonIsADefectOnlyAtTheEndOfTheList) {
  const ui::Screen screen =
      Drawn(Xml("ListView", {0, 0, 400, 800}, R"(scrollable="true")",
                Label("Milk", {0, 740, 200, 770}) +
                    Xml("ImageButton", {340, 740, 380, 780},
                        R"(clickable="true" content-desc="drawn")")) +
            Xml("ImageButton", {332, 732, 388, 788},
                R"(clickable="true" content-desc="drawn")"));
  EXPECT_THAT(Errors(screen), IsEmpty());
  EXPECT_THAT(Errors(screen, {.at_end = true}),
              ElementsAre("widget_occlusion"));
}

TEST(Occlusion, AnIconJustAboveAShortenedLabelIsFine) {
  ui::Screen tab =
      Drawn(Xml("ImageView", {20, 74, 60, 110}, R"(content-desc="drawn")") +
            Label("Quick...", {0, 102, 120, 130}));
  tab.nodes[2].text = "Quick notes";
  EXPECT_THAT(Errors(tab), IsEmpty());
}

TEST(Occlusion, TheBarOfASelectionMayCoverTheTitle) {
  const std::string title = Label("My notes", {0, 10, 200, 40});
  const auto bar = [](const char* id, int top) {
    return Xml("FrameLayout", {0, top, 400, top + 56},
               fmt::format(R"(resource-id="{}")", id),
               Xml("ImageButton", {0, top, 400, top + 56},
                   R"(resource-id="opaque" clickable="true")"));
  };
  const auto errors = [&](const char* id) {
    ui::Screen covered = Drawn(title + bar(id, 0));
    return ErrorsAgainst(Drawn(title + bar(id, 100)), covered);
  };
  EXPECT_THAT(errors("banner"), ElementsAre("widget_occlusion"));
  EXPECT_THAT(errors("action_mode_bar"), IsEmpty());
}

TEST(Occlusion, AClearBoxCoversNothingAfterAChangeOfTheme) {
  const auto page = [](int top) {
    return Drawn(
        Xml("ImageButton", {20, 100, 60, 140},
            R"(clickable="true" content-desc="drawn" drawing-order="1")") +
        Xml("ImageView", {0, top, 400, top + 90},
            R"(content-desc="drawn" drawing-order="2")"));
  };
  ui::Screen dark = page(80);
  std::vector<uint8_t> pixels(dark.image.at(0, 0), dark.image.at(399, 799) + 3);
  for (uint8_t& channel : pixels) channel = 255 - channel;
  dark.image = ui::Image(400, 800, pixels);
  EXPECT_THAT(ErrorsAgainst(page(400), dark), IsEmpty());
}

TEST(LostRows, AListUnderADrawerWasNotSeenWhole) {
  const auto lost = [](const std::string& drawer) {
    const auto page = [&](const std::string& second) {
      return Drawn(Xml("ListView", {0, 0, 400, 800}, R"(scrollable="true")",
                       Label("Milk", {0, 0, 400, 60}) + second) +
                   drawer);
    };
    const ui::Screen before = page(Label("Bread", {0, 60, 400, 120}));
    return oracle::FindLostRows({std::make_shared<ui::Screen>(page(""))},
                                {.full_size = &before,
                                 .typed = {"Bread"},
                                 .at_start = true,
                                 .at_end = true})
        .size();
  };
  EXPECT_EQ(lost(""), 1);
  EXPECT_EQ(lost(Xml("RecyclerView", {0, 0, 300, 800}, "",
                     Label("Home", {0, 200, 300, 260}))),
            0);
}

TEST(Occlusion, AnEmptyDrawerIsFine) {
  const std::string page = Label("Welcome aboard and all", {0, 100, 400, 130});
  const auto drawer = [](int top) {
    return Xml("ListView", {0, top, 150, 800},
               R"(resource-id="opaque" clickable="true")");
  };
  EXPECT_THAT(ErrorsAgainst(Drawn(page + drawer(700)), Drawn(page + drawer(0))),
              IsEmpty());
}

TEST(Bars, AControlUnderOneIsFlaggedAndABackgroundIsNot) {
  const auto with_bars = [](const std::string& children) {
    ui::Screen screen = Drawn(Label("Profile", {0, 100, 400, 130}) + children);
    screen.status_bar = {0, 0, 400, 24};
    screen.navigation_bar = {0, 752, 400, 800};
    return screen;
  };
  const std::string start = Button("Start", {0, 758, 200, 800});
  const std::string save = Button("Save", {0, 0, 200, 40});
  EXPECT_THAT(Errors(with_bars(start + save)),
              ElementsAre("nav_bar_overlap", "nav_bar_overlap"));
  EXPECT_THAT(Errors(with_bars(save), {.moved = true}), IsEmpty())
      << "a collapsed app bar";
  EXPECT_THAT(Errors(with_bars(
                  Xml("View", {0, 700, 400, 800}, R"(resource-id="opaque")"))),
              IsEmpty());
  const ui::Screen list = with_bars(
      Xml("ListView", {0, 200, 400, 800}, R"(scrollable="true")", start));
  EXPECT_THAT(Errors(list), IsEmpty());
  EXPECT_THAT(Errors(list, {.at_end = true}), ElementsAre("nav_bar_overlap"));
}

TEST(MissingImage, ABlankOrAFillIsFlaggedAndASwatchOrASlotIsNot) {
  const auto errors = [](const std::string& view) {
    return Errors(Drawn(Label("Profile", {0, 100, 400, 130}) + view));
  };
  const Rect place{20, 200, 52, 232};
  EXPECT_THAT(errors(Xml("ImageView", place, R"(content-desc="drawn")")),
              IsEmpty());
  EXPECT_THAT(errors(Xml("ImageView", place)), ElementsAre("missing_image"));
  EXPECT_THAT(errors(Xml("ImageView", place, R"(resource-id="black")")),
              ElementsAre("missing_image"));
  EXPECT_THAT(errors(Xml("ImageView", place, R"(resource-id="opaque")")),
              IsEmpty());
  EXPECT_THAT(
      errors(Xml("ListView", {0, 150, 400, 700}, "", Xml("ImageView", place))),
      IsEmpty());
}

TEST(Display, RowsThatShareADefectAreOneFindingWithAStableName) {
  const auto judge = [](const std::string& day, int top) {
    const auto row = [&](int y) {
      return Label(day + " null", {0, y, 400, y + 30},
                   R"(resource-id="a:id/due")");
    };
    return oracle::JudgeDisplay(Drawn(Xml("ListView", {0, 0, 400, 700}, "",
                                          row(top) + row(top + 50))))
        .findings;
  };
  const std::vector<ui::Finding> findings = judge("Monday", 100);
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].repeats.size(), 1);
  EXPECT_EQ(findings[0].widget, judge("Friday", 300).at(0).widget);
}

TEST(BareImage, ALineCutInHalfFailsAndNothingPasses) {
  const auto verdict = [](int bottom) {
    return ui::VerdictOf(oracle::JudgeDisplay(oracle::InferWidgets(
        Drawn(Label("Choose your favourite tool", {0, 100, 400, 124}) +
              Label("Then Start To Build", {0, 124, 400, bottom}))
            .image)));
  };
  EXPECT_EQ(verdict(134), Verdict::kFail);
  EXPECT_EQ(verdict(154), Verdict::kInconclusive);
}

class Review : public ::testing::Test {
 protected:
  // Each answer is a list of findings.
  ui::Judgement Ask(const std::vector<std::string>& answers,
                    bool whole_screen) {
    const ModelServer server(
        [&](const httplib::Request& /*request*/, httplib::Response& response) {
          response.body = ModelServer::Completion(
              R"({"layout":"-","analysis":"-","findings":[)" +
              answers.at(std::min(asked_++, answers.size() - 1)) + "]}");
        });
    model::Chat chat({server.url(), "scripted", "", true});
    ui::Judgement judgement = oracle::JudgeDisplay(screen_);
    oracle::AskModel(chat, screen_, {}, "full_screen", whole_screen, judgement);
    return judgement;
  }
  static std::string Claim(const std::string& type, const std::string& marks) {
    return fmt::format(
        R"({{"type":"{}","marks":[{}],"evidence":"e","explanation":"x"}})",
        type, marks);
  }

  // Mark 2 is a doubt.
  const ui::Screen screen_ = Drawn(Label("Profile", {0, 100, 400, 130}) +
                                   Xml("ListView", {0, 150, 400, 700}, "",
                                       Xml("ImageView", {20, 200, 52, 232})));
  size_t asked_ = 0;
};

TEST_F(Review, SettlesADoubtEitherWay) {
  EXPECT_EQ(ui::VerdictOf(Ask({Claim("missing_image", "2")}, false)),
            Verdict::kFail);
  EXPECT_THAT(Ask({Claim("text_overlap", "1")}, false).findings, IsEmpty());
  EXPECT_EQ(asked_, 2);
}

TEST_F(Review, AFindingNeedsARealMarkAndASecondAnswer) {
  EXPECT_THAT(Ask({Claim("text_overlap", "0,-1,99,4294967297")}, true).findings,
              IsEmpty());
  EXPECT_EQ(ui::VerdictOf(Ask({Claim("text_overlap", "1")}, true)),
            Verdict::kFail);
  asked_ = 0;
  const ui::Judgement once = Ask({Claim("text_overlap", "1"), ""}, true);
  EXPECT_EQ(ui::VerdictOf(once), Verdict::kPass);
  EXPECT_FALSE(once.findings.at(0).is_error());
}

TEST_F(Review, AnUnreadableAnswerIsNoPass) {
  EXPECT_EQ(ui::VerdictOf(Ask({Claim("ugly", "1")}, true)),
            Verdict::kInconclusive);
  EXPECT_EQ(Ask({Claim("ugly", "1")}, false).findings.size(), 1);
}

TEST(RawText, MarkupAndPlaceholdersAreFlaggedAndSumsAreNot) {
  for (const char* text : {"&lt;b&gt;Milk&lt;/b&gt;", "Tom &amp;amp; Jerry",
                           "%1$s left", "@string/title"})
    EXPECT_THAT(Errors(Drawn(Label(text, {0, 100, 400, 130}))),
                ElementsAre("raw_text"))
        << text;
  for (const char* text :
       {"a &lt; b &gt; c", "Tom &amp; Jerry", "20 % sold", "me@example.org"})
    EXPECT_THAT(Errors(Drawn(Label(text, {0, 100, 400, 130}))), IsEmpty())
        << text;
}

// A label as hosted Android records it.
ui::Screen Painted(const char* id, const ui::Color& behind, int strength) {
  ui::Screen screen = Drawn(Label("Overdue", {0, 100, 400, 130},
                                  fmt::format(R"(resource-id="{}")", id)) +
                            Button("Other", {0, 300, 400, 340}));
  screen.nodes[1].layout.paint = {
      .runs = {{2, 102, 90, 120}},
      .covered_at = {},
      .strength = strength,
      .colors = std::pair{ui::Color{0, 0, 0}, behind}};
  return screen;
}

TEST(UnreadableText, BlackOnBlackIsFlaggedUnlessItIsMeantToStandBack) {
  EXPECT_THAT(Errors(Painted("black", {10, 10, 10}, 100)),
              ElementsAre("unreadable_text"));
  EXPECT_THAT(Errors(Painted("black", {10, 10, 10}, 40)), IsEmpty());
  EXPECT_THAT(Errors(Painted("plain", {255, 255, 255}, 100)), IsEmpty());
}

TEST(UnreadableText, AFaintNumberOnALightGroundIsAStyle) {
  ui::Screen screen = Painted("plain", {255, 255, 255}, 100);
  screen.nodes[1].layout.paint.value().colors.value().first = {240, 240, 240};
  EXPECT_THAT(Errors(screen), ElementsAre("unreadable_text"));
  screen.nodes[1].text = "0";
  EXPECT_THAT(Errors(screen),
              ::testing::Not(::testing::Contains("unreadable_text")));
}

TEST(UnreadableText, AnotherHueOfTheSameLightnessCanBeRead) {
  ui::Screen screen = Painted("black", {10, 10, 10}, 100);
  auto& colors = screen.nodes[1].layout.paint.value().colors.value();
  colors = {{0, 50, 0}, {10, 10, 80}};
  EXPECT_THAT(Errors(screen), IsEmpty());
}

TEST(Occlusion, NeitherAFadedTextNorOneUnderAClearLabelIsCovered) {
  const auto errors = [](const std::string& over, int strength) {
    ui::Screen screen = Drawn(Label("Overdue", {0, 100, 400, 130}) + over);
    for (const int label : {1, 2})
      screen.nodes[label].layout.paint =
          Painted("plain", {255, 255, 255}, 100)[1].layout.paint;
    screen.nodes[2].layout.paint.value().runs = {{2, 52, 90, 70}};
    ui::Paint& paint = screen.nodes[1].layout.paint.value();
    paint.covered = 30;
    paint.covered_at = {40, 102, 90, 120};
    paint.strength = strength;
    return Errors(screen);
  };
  const std::string button = Button("Add", {0, 50, 400, 130});
  EXPECT_THAT(errors(button, 100), ElementsAre("widget_occlusion"));
  EXPECT_THAT(errors(button, 10), IsEmpty());
  EXPECT_THAT(errors(Button("Overdue", {0, 50, 400, 130}), 100), IsEmpty())
      << "the same words";
  EXPECT_THAT(errors(Label("Empty", {0, 50, 400, 130}), 100), IsEmpty());
}

TEST(Truncation, ARowOfADrawerIsCutWhateverThePageUnderItShows) {
  const std::string page = Xml("LinearLayout", {0, 0, 400, 800}, "",
                               Label("Welcome aboard", {0, 106, 400, 136}));
  const std::string drawer =
      Xml("LinearLayout", {0, 0, 300, 800}, R"(resource-id="opaque")",
          Label("Account details", {0, 100, 92, 130}));
  EXPECT_THAT(
      Errors(Drawn(Xml("DrawerLayout", {0, 0, 400, 800}, "", page + drawer))),
      ElementsAre("text_truncation"));
}

TEST(Truncation, ALabelThatShowsOnlyItsInitialIsCut) {
  EXPECT_THAT(Errors(Drawn(Label("Defaults", {0, 100, 17, 130}))),
              ElementsAre("text_truncation"));
}

TEST(UnreadableText, RowsOfOneLayoutAreOneFinding) {
  const char* const id = R"(resource-id="black")";
  ui::Screen screen = Drawn(Xml("ListView", {0, 100, 400, 700}, "",
                                Label("First", {0, 200, 400, 230}, id) +
                                    Label("Second", {0, 300, 400, 330}, id)));
  for (const int row : {2, 3}) {
    ui::Node& node = screen.nodes[row];
    node.constant = true;
    node.layout.paint = Painted("black", {10, 10, 10}, 100)[1].layout.paint;
    node.layout.paint.value().runs = {node.bounds};
  }
  EXPECT_THAT(Errors(screen), ElementsAre("unreadable_text"));
}

TEST(Keyboard, TheFieldAndAWayToSendMustStayInReach) {
  const auto hidden = [](int field_top, int button_top) {
    const ui::Screen form =
        Page(Xml("EditText", {0, field_top, 400, field_top + 40},
                 R"(resource-id="name" clickable="true")") +
             Button("Save", {0, button_top, 400, button_top + 48}));
    ui::Screen typing = form;
    typing.keyboard = {0, 500, 400, 800};
    const std::vector<ui::Finding> findings =
        oracle::FindUnderKeyboard(typing, form[1], {&form});
    return findings.empty() ? "" : findings.front().evidence;
  };
  EXPECT_EQ(hidden(100, 200), "");
  EXPECT_THAT(hidden(100, 700), HasSubstr("sends the form"));
  EXPECT_THAT(hidden(600, 700), HasSubstr("out of sight"));
}

TEST(Occlusion, AHeadingThatSticksToAScrolledListCoversNothing) {
  ui::Screen screen = Drawn(
      Xml("ListView", {0, 100, 400, 700}, R"(scrollable="true")",
          Label("First row", {0, 100, 400, 130}) +
              Label("Monday", {0, 100, 400, 130}, R"(resource-id="opaque")")));
  screen.nodes[2].layout.paint = {.runs = {{2, 102, 90, 120}},
                                  .covered = 60,
                                  .covered_at = {2, 102, 60, 120},
                                  .strength = 100,
                                  .colors = {}};
  EXPECT_THAT(Errors(screen), ::testing::Contains("widget_occlusion"));
  EXPECT_THAT(Errors(screen, {.scrolled = true, .moved = true}), IsEmpty());
}

TEST(SameContent, APageWithAnotherTitleIsAnotherPage) {
  const auto titled = [](const char* title) {
    ui::Screen screen = Page(Label(title, {50, 30, 300, 70}) +
                             Label("Nothing here", {0, 400, 400, 430}) +
                             Button("Add", {300, 700, 400, 750}));
    screen.nodes[1].resource_name = title;
    return screen;
  };
  const ui::Screen notes = titled("notes");
  EXPECT_TRUE(oracle::ShowsSameContent(titled("notes"), {&notes}));
  EXPECT_FALSE(oracle::ShowsSameContent(titled("tasks"), {&notes}));
}

TEST(BarOverlap, ABarAtTheSideMustCoverMuchOfAControl) {
  const auto errors = [](int right) {
    ui::Screen screen = Drawn(Button("Go", {right - 48, 700, right, 748}) +
                              Label("Title", {0, 100, 300, 130}));
    screen.navigation_bar = {352, 0, 400, 800};
    return Errors(screen);
  };
  EXPECT_THAT(errors(353), IsEmpty());
  EXPECT_THAT(errors(398), ElementsAre("nav_bar_overlap"));
}

TEST(MissingImage, TheBrowsersSignForABrokenImageIsFlaggedAndAnotherIconIsNot) {
  const auto errors = [](const cv::Scalar& hill) {
    ui::Screen screen = Drawn(Xml("Image", {100, 200, 116, 216}) +
                              Label("Title", {0, 100, 300, 130}));
    cv::Mat canvas =
        cv::Mat(800, 400, CV_8UC3, const_cast<uint8_t*>(screen.image.at(0, 0)))
            .clone();
    canvas({101, 201, 13, 8}) = cv::Scalar(0xc5, 0xd6, 0xf3);
    canvas({101, 209, 8, 6}) = hill;
    screen.image = ui::Image(400, 800, {canvas.datastart, canvas.dataend});
    return Errors(screen);
  };
  EXPECT_THAT(errors({0x58, 0xae, 0x39}), ElementsAre("missing_image"));
  EXPECT_THAT(errors({0x20, 0x80, 0x20}), IsEmpty());
}

}  // namespace
}  // namespace screenproof::test
