// One test file for every app: SCREENPROOF_APP names the APK, NOUN its item,
// and DEADLINE the seconds that a check may search for.

#include <screenproof/screenproof.h>

#include <chrono>
#include <cstdlib>
#include <regex>
#include <sstream>
#include <string>
#include <vector>

namespace {

std::string Variable(const char* name, const char* otherwise) {
  const char* const value = std::getenv(name);
  return value == nullptr ? otherwise : value;
}

class AnyApp : public screenproof::AppTest {
 protected:
  const std::string noun_ = Variable("NOUN", "note");
  const screenproof::Deadline time_{
      std::chrono::seconds(std::stoi(Variable("DEADLINE", "120")))};

  // A healthy trace: an operation that has passed, a rotation and Home. An app
  // that locks its orientation gets a larger font, which rebuilds it as well.
  void JudgeTraceOf(const char* operation) {
    using namespace screenproof;  // NOLINT(google-build-using-namespace)
    const bool turns =
        CheckDisplay(app(), Landscape()).verdict() != Verdict::kInconclusive;
    if (internal::CheckList(app(), operation, noun_,
                            internal::Collect<internal::ListOptions>(time_))
            .verdict() != Verdict::kPass)
      GTEST_SKIP();
    { const auto held = app().Hold(turns ? Landscape() : FontScale(1.3)); }
    app().Home();
    app().Resume();
    EXPECT_NO_FUNCTIONAL_BUG(app());
  }
};

// TAPS has the labels to tap first, with commas.
TEST_F(AnyApp, display) {
  std::istringstream labels(Variable("TAPS", ""));
  for (std::string label; std::getline(labels, label, ',');)
    app().Tap(screenproof::Text(label));
  EXPECT_NO_DISPLAY_DEFECT(app());
}
TEST_F(AnyApp, every_screen) {
  EXPECT_NO_DISPLAY_DEFECT(app(), screenproof::SplitScreen(),
                           screenproof::EveryScreen(), time_);
}
TEST_F(AnyApp, state) { EXPECT_STATE_KEPT(app()); }
TEST_F(AnyApp, explore) { EXPECT_NO_DME(app(), noun_, time_); }
TEST_F(AnyApp, create) { EXPECT_DMF_CREATE(app(), noun_, time_); }
TEST_F(AnyApp, update) { EXPECT_DMF_UPDATE(app(), noun_, time_); }
TEST_F(AnyApp, delete) { EXPECT_DMF_DELETE(app(), noun_, time_); }
TEST_F(AnyApp, read) { EXPECT_DMF_READ(app(), noun_, time_); }
TEST_F(AnyApp, search) { EXPECT_DMF_SEARCH(app(), noun_, time_); }
TEST_F(AnyApp, trace_create) { JudgeTraceOf("create"); }
TEST_F(AnyApp, trace_update) { JudgeTraceOf("update"); }
TEST_F(AnyApp, trace_delete) { JudgeTraceOf("delete"); }
TEST_F(AnyApp, trace_read) { JudgeTraceOf("read"); }
TEST_F(AnyApp, trace_search) { JudgeTraceOf("search"); }
TEST_F(AnyApp, split) {
  EXPECT_NO_DISPLAY_DEFECT(app(), screenproof::SplitScreen());
}

// The first screen, the list with an item, and what its button for adding
// opens.
TEST_F(AnyApp, postures) {
  using namespace screenproof;  // NOLINT(google-build-using-namespace)
  const Posture all = FullScreen() | SplitScreen() |
                      SplitScreen(Pane::kBottom, PaneSize::kSmall) |
                      Foldable() | Landscape() | FontScale(1.3) | FontScale(2) |
                      AppLocale("de") | NightMode() | WindowSize(320, 480);
  EXPECT_NO_DISPLAY_DEFECT(app(), all);
  if (CheckCreate(app(), noun_, time_).verdict() != Verdict::kPass) return;
  EXPECT_NO_DISPLAY_DEFECT(app(), all);
  const std::regex adds(R"(\b(add|new|create|fab)(\b|_))", std::regex::icase);
  for (const char* const kind : {"ImageButton", "Button", "TextView", "View"}) {
    const std::vector<Widget> widgets = app().screen().FindAll(ClassName(kind));
    for (size_t i = widgets.size(); i-- > 0;) {
      const std::string name = widgets[i].text() + " " +
                               widgets[i].description() + " " + widgets[i].id();
      const bool floats = widgets[i].bounds().left > 540 &&
                          widgets[i].bounds().top > 1950 &&
                          widgets[i].class_name() == "android.widget.Button";
      if (!floats &&
          (widgets[i].text().size() > 20 || !std::regex_search(name, adds)))
        continue;
      app().Tap(ClassName(kind).Nth(static_cast<int>(i)));
      EXPECT_NO_DISPLAY_DEFECT(app(), all);
      return;
    }
  }
}

}  // namespace
