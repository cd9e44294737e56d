// A tour of screenproof, as tests of the notes app beside this file. Run them
// with samples/run.

#include <screenproof/screenproof.h>

#include <string>

namespace {

using namespace screenproof;  // NOLINT(google-build-using-namespace)
using ::testing::ElementsAre;
using ::testing::Not;

// Each test gets a freshly launched app with empty data.
class Notes : public AppTest {
 protected:
  void AddNote(const std::string& title) {
    app().Tap(Description("New note"));
    app().Type(Id("title"), title);
    app().Tap(Text("Save"));
  }
};

// One line for each operation. screenproof finds its own way through the app,
// and then judges the rows of the list. "note" is the app's word for an item.
TEST_F(Notes, Creates) { EXPECT_DMF_CREATE(app(), "note"); }
TEST_F(Notes, Updates) { EXPECT_DMF_UPDATE(app(), "note"); }
TEST_F(Notes, Deletes) {
  EXPECT_DMF_DELETE(app(), "note") << "from the main list";
}
TEST_F(Notes, Reads) { EXPECT_DMF_READ(app(), "note"); }
TEST_F(Notes, Searches) { EXPECT_DMF_SEARCH(app(), "note"); }

// Options ask for more, or do the operation with steps of your own.
TEST_F(Notes, KeepsARename) { EXPECT_DMF_UPDATE(app(), "note", Persisting()); }
TEST_F(Notes, RemovesASearchResult) {
  EXPECT_DMF_DELETE(app(), "note", InSearchResults(),
                    OwnSteps([&](const TestItem& item) {
                      app().LongPress(Text(item.title));
                      app().Tap(Text("Delete"));
                    }));
}

// Scripted steps lead to a screen. Each waits for its widget; none sleeps.
TEST_F(Notes, SettingsFitInSplitScreen) {
  app().Tap(Text("Settings"));
  app().Type(Id("nickname"), "Robin");
  EXPECT_THAT(app().screen(), Shows(Text("Theme")));

  EXPECT_NO_DISPLAY_DEFECT(app());                 // The window as it is.
  EXPECT_NO_DISPLAY_DEFECT(app(), SplitScreen());  // Each divider stop.
}

// Lists are GoogleMock containers.
TEST_F(Notes, KeepsNotesOverARelaunch) {
  AddNote("Milk");
  AddNote("Eggs");
  app().Relaunch();

  EXPECT_THAT(app().rows(), ElementsAre(RowWith("Eggs"), RowWith("Milk")));
  EXPECT_THAT(app().rows(), Not(HasRow("Bread")));
}

// A scope holds a posture, so that any step or check runs inside it.
TEST_F(Notes, CreatesInTheLowerPane) {
  const PostureScope split = app().Hold(SplitScreen(Pane::kBottom));
  ASSERT_DMF_CREATE(app(), "note");
  EXPECT_NO_DISPLAY_DEFECT(app());
}

}  // namespace
