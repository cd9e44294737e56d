// One test file for every app: SCREENPROOF_APP names the APK, and NOUN its
// item.

#include <screenproof/screenproof.h>

#include <cstdlib>
#include <string>

namespace {

std::string Noun() {
  const char* const noun = std::getenv("NOUN");
  return noun == nullptr ? "note" : noun;
}

class AnyApp : public screenproof::AppTest {};

TEST_F(AnyApp, create) { EXPECT_DMF_CREATE(app(), Noun()); }
TEST_F(AnyApp, update) { EXPECT_DMF_UPDATE(app(), Noun()); }
TEST_F(AnyApp, delete) { EXPECT_DMF_DELETE(app(), Noun()); }
TEST_F(AnyApp, read) { EXPECT_DMF_READ(app(), Noun()); }
TEST_F(AnyApp, search) { EXPECT_DMF_SEARCH(app(), Noun()); }
TEST_F(AnyApp, split) {
  EXPECT_NO_DISPLAY_DEFECT(app(), screenproof::SplitScreen());
}
TEST_F(AnyApp, display) { EXPECT_NO_DISPLAY_DEFECT(app()); }

}  // namespace
