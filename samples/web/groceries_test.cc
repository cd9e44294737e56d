// Tests of the page beside this file, in Chromium. Only the app's name differs
// from those of an APK. FAULTS=stale_delete,wide_page breaks the page.

#include <screenproof/screenproof.h>

#include <cstdlib>

#include "site.h"

namespace {

using namespace screenproof;  // NOLINT(google-build-using-namespace)
using ::testing::ElementsAre;

class Groceries : public AppTest {
 protected:
  // Your own server would run by itself, with its URL as APP in CMake.
  AppOptions Options() const override {
    static const Site* const site = new Site(SITE_FOLDER);
    AppOptions options;
    options.app = site->url();
    if (const char* const faults = std::getenv("FAULTS"))
      options.extras["faults"] = faults;
    return options;
  }
};

TEST_F(Groceries, Creates) { EXPECT_DMF_CREATE(app(), "product"); }
TEST_F(Groceries, Updates) { EXPECT_DMF_UPDATE(app(), "product"); }
TEST_F(Groceries, Deletes) { EXPECT_DMF_DELETE(app(), "product"); }
TEST_F(Groceries, Reads) { EXPECT_DMF_READ(app(), "product"); }
TEST_F(Groceries, Searches) { EXPECT_DMF_SEARCH(app(), "product"); }

// The rows are in shadow DOM, and the question is the browser's own dialog.
TEST_F(Groceries, AsksBeforeDeleting) {
  app().Type(Id("title"), "Grüner Tee 茶");
  app().PressEnter();
  app().Tap(Text("Delete"));
  app().Tap(Text("Cancel"));
  EXPECT_THAT(app().rows(), ElementsAre(RowWith("Grüner Tee 茶")));
}

TEST_F(Groceries, FitsSmallAndFoldedWindows) {
  EXPECT_NO_DISPLAY_DEFECT(app(),
                           WindowSize(280, 653) | SplitScreen() | Unfolded());
}

}  // namespace
