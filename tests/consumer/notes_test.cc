#include <screenproof/screenproof.h>

// No name of the one may collide with a name of the other.
using namespace screenproof;
using namespace testing;

class Notes : public AppTest {};

TEST_F(Notes, Creates) { EXPECT_DMF_CREATE(app(), "note"); }

TEST_F(Notes, SettingsFitInSplitScreen) {
  app().Tap(Text("Settings"));
  app().Type(Id("nickname"), "Grüße");
  EXPECT_THAT(app().screen(), Shows(Text("Theme")));
  ASSERT_NO_DISPLAY_DEFECT(app(), SplitScreen());
}
