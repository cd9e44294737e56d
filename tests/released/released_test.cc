// A program as a user of commit 8e915b0 wrote it. It uses every name that the
// docs of that commit show. The tests that are not disabled wrote the files
// beside this one, with that commit, and must go on passing with them.

#include <screenproof/screenproof.h>

#include <chrono>
#include <cstdlib>
#include <string>

namespace {

using namespace screenproof;  // NOLINT(google-build-using-namespace)
using ::testing::ElementsAre;
using ::testing::StartsWith;

class Notes : public AppTest {};

TEST_F(Notes, Updates) { EXPECT_DMF_UPDATE(app(), "note"); }
TEST_F(Notes, DeletesAResult) {
  EXPECT_DMF_DELETE(app(), "note", InSearchResults());
}
TEST_F(Notes, Behaves) {
  app().Tap(Description("New note"));
  app().Type(Id("title"), "Milk");
  app().Tap(Text("Save"));
  app().Home();
  app().Resume();
  EXPECT_NO_FUNCTIONAL_BUG(app());
}

class KnownDefects : public AppTest {
  AppOptions Options() const override {
    AppOptions options;
    options.extras["faults"] = "fixed_settings,cut_text,null_text";
    return options;
  }
};

TEST_F(KnownDefects, AreInTheBaseline) {
  app().Tap(Text("Settings"));
  EXPECT_NO_DISPLAY_DEFECT(app(), SplitScreen(Pane::kTop, PaneSize::kSmall));
}

class Shop : public AppTest {
  AppOptions Options() const override {
    return {"app.apk", "hosted", {{"backend", "staging"}}, true};
  }
  void SignIn() override {
    app().Type(Id("user"), "tester" + std::to_string(WorkerIndex()));
    app().Type(Id("password"), Secret(std::getenv("TEST_PASSWORD")));
  }
};

TEST_F(Shop, DISABLED_Actions) {
  const Selector widget = ClassName("EditText")
                              .And(TextContaining("Sav"))
                              .Inside(Id("list"))
                              .InRowWith(Text("Milk"))
                              .Nth(0);
  app().DoubleTap(widget);
  app().LongPress(widget);
  app().Swipe(widget, Direction::kLeft);
  app().PressEnter();
  app().Scroll(Direction::kDown);
  app().ScrollTo(widget);
  app().Back();
  app().PressMenu();
  app().Relaunch();
  app().OpenLink("notes://cover");
  app().PushFile("local.txt", "/sdcard/remote.txt");
  app().WaitUntilGone(widget);
  const PostureScope scope = app().Hold(Landscape());
  EXPECT_THAT(app().screen(), Shows(widget));
  EXPECT_THAT(app().screen(), Shows(widget, IsEnabled()));
  EXPECT_THAT(app().WaitFor(widget), IsChecked());
  EXPECT_THAT(app().WaitFor(widget), HasText(StartsWith("12")));
  EXPECT_THAT(app().rows(), HasRow("Milk"));
  EXPECT_THAT(app().rows(Id("list")), ElementsAre(RowWith("Milk")));
}

TEST_F(Shop, DISABLED_Lists) {
  const auto steps = [&](const TestItem& item) {
    app().Type(Id("title"), item.title + item.new_title + item.query);
  };
  EXPECT_DMF_CREATE(app(), "expense", PlannerHint("the Expenses tab"),
                    FieldValue(Id("iban"), "DE02"),
                    FieldValue(Id("pin"), Secret("1234")), InList(Id("list")),
                    Deadline(std::chrono::seconds(60)), Persisting(),
                    EveryKind())
      << "why";
  EXPECT_DMF_READ(app(), "note", OwnSteps(steps), OwnCreateSteps(steps));
  EXPECT_DMF_SEARCH(app(), "note");
  ASSERT_DMF_CREATE(app(), "note");
  ASSERT_DMF_UPDATE(app(), "note");
  ASSERT_DMF_DELETE(app(), "note");
  ASSERT_DMF_READ(app(), "note");
  ASSERT_DMF_SEARCH(app(), "note");
  for (const CheckResult& result :
       {CheckCreate(app(), "note"), CheckUpdate(app(), "note"),
        CheckDelete(app(), "note"), CheckRead(app(), "note"),
        CheckSearch(app(), "note"), CheckDisplay(app()), CheckDme(app()),
        CheckBehavior(app())})
    EXPECT_EQ(result.verdict(), Verdict::kPass) << result.message();
}

TEST_F(Shop, DISABLED_Screens) {
  EXPECT_NO_DISPLAY_DEFECT(app(),
                           FullScreen() | SplitScreen(Pane::kBottom) |
                               SplitScreen(Pane::kTop, PaneSize::kHalf) |
                               SplitScreen(Pane::kTop, PaneSize::kLarge),
                           Folded() | HalfOpen() | Unfolded() | Portrait(),
                           AppLocale("de") & NightMode() & WindowSize(320, 480),
                           Ignoring(Id("banner")),
                           Ignoring(Id("title"), "text_truncation"),
                           IgnoringType("missing_image"), ModelReview());
  ASSERT_NO_DISPLAY_DEFECT(app(), SplitScreen(), EveryScreen(), MaxSteps(9),
                           ExplorationSeed(2), Avoiding(Text("Buy")));
  EXPECT_NO_DME(app(), "note", Deadline(std::chrono::seconds(60)));
  ASSERT_NO_DME(app());
  ASSERT_NO_FUNCTIONAL_BUG(app());
}

class Settings : public AppTest,
                 public ::testing::WithParamInterface<Posture> {};

TEST_P(Settings, DISABLED_Fit) { EXPECT_NO_DISPLAY_DEFECT(app(), GetParam()); }

INSTANTIATE_TEST_SUITE_P(
    In, Settings, ::testing::ValuesIn((Foldable() & FontScale(1.3)).Each()),
    ::testing::PrintToStringParamName());

}  // namespace
