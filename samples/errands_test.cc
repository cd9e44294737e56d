// Journeys that need the system around the app. Each passes on the errands app,
// and fails when the variable FAULTS names its fault.

#include <screenproof/screenproof.h>

#include <chrono>
#include <cstdlib>

namespace {

using namespace screenproof;  // NOLINT(google-build-using-namespace)
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Errands : public AppTest {
 protected:
  AppOptions Options() const override {
    AppOptions options;
    if (const char* const faults = std::getenv("FAULTS"))
      options.extras["faults"] = faults;
    return options;
  }

  void Add(const char* errand) {
    app().Type(Id("errand"), errand);
    app().Tap(Text("Add"));
  }

  void Choose(const char* entry) {
    app().Tap(Description("More options"));
    app().Tap(Text(entry));
  }
};

// no_channel
TEST_F(Errands, AReminderFires) {
  Choose("Remind me");
  app().Home();
  app().AdvanceClock(std::chrono::minutes(50));
  EXPECT_THAT(app().notifications(), IsEmpty());
  app().AdvanceClock(std::chrono::minutes(20));
  ASSERT_THAT(app().notifications(), Contains(NotificationWith("Time to go")));
  app().TapNotification("Time to go");
  EXPECT_THAT(app().screen(), Shows(Text("Your reminder is due")));
}

// short_export
TEST_F(Errands, ExportsAndImports) {
  Add("Milk");
  Add("Eggs");
  Choose("Export");
  EXPECT_THAT(app().sent_intents(), ElementsAre(IntentFor("CREATE_DOCUMENT")));
  app().Answer("/sdcard/Download/backup.txt");
  EXPECT_EQ(app().PullFile("/sdcard/Download/backup.txt"), "Milk\nEggs");
  Choose("Import");
  app().Answer("/sdcard/Download/backup.txt");
  EXPECT_THAT(app().rows(), ::testing::SizeIs(4));
}

// needs_permission
TEST_F(Errands, GoesOnWithoutTheCamera) {
  app().DenyPermission("CAMERA");
  Choose("Photo");
  EXPECT_THAT(app().screen(), Shows(Text("That needs your permission")));
}

// lost_draft
TEST_F(Errands, KeepsADraftWhenItsProcessDies) {
  app().Type(Id("errand"), "Stamps");
  app().KillInBackground();
  EXPECT_THAT(app().WaitFor(Id("errand")), HasText("Stamps"));
}

// The variable NEXT_APK names errands-faulty.apk.
TEST_F(Errands, KeepsItsDataOverAnUpgrade) {
  Add("Milk");
  const char* const next = std::getenv("NEXT_APK");
  app().Upgrade(next != nullptr ? next : NEXT_APK);
  EXPECT_THAT(app().screen(), Shows(Text("Milk")));
}

// unsaved_order
TEST_F(Errands, KeepsTheOrderOfADrag) {
  for (const char* const errand : {"Item 1", "Item 10", "Item 2"}) Add(errand);
  app().Drag(Text("Item 2"), Text("Item 10"));
  app().Relaunch();
  EXPECT_THAT(app().rows(),
              ElementsAre(RowWithExactly("Item 1"), RowWithExactly("Item 2"),
                          RowWithExactly("Item 10")));
}

// ignored_share
TEST_F(Errands, TakesSharedText) {
  app().ShareText("Bread & butter");
  app().Tap(ClassName("Button").RightOf(Id("errand")));
  EXPECT_EVENTUALLY(app(), app().screen(),
                    Shows(Text("Bread & butter").Below(Id("errand"))));
}

// silent_refusal
TEST_F(Errands, SaysWhyItRefuses) {
  app().Tap(Text("Add"));
  EXPECT_EQ(app().WaitForToast("first"), "Name the errand first");
}

// no_suggestions
TEST_F(Errands, Suggests) {
  app().Type(Id("errand"), "Ph");
  app().Tap(Text("Pharmacy"));
  EXPECT_THAT(app().WaitFor(Id("errand")), HasText("Pharmacy"));
}

}  // namespace
