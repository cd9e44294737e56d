// One test file for every app: SCREENPROOF_APP names the APK, NOUN its item,
// and DEADLINE the seconds that a check may search for.

#include <screenproof/screenproof.h>

#include <chrono>
#include <cstdlib>
#include <string>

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
};

TEST_F(AnyApp, display) { EXPECT_NO_DISPLAY_DEFECT(app()); }
TEST_F(AnyApp, create) { EXPECT_DMF_CREATE(app(), noun_, time_); }
TEST_F(AnyApp, update) { EXPECT_DMF_UPDATE(app(), noun_, time_); }
TEST_F(AnyApp, delete) { EXPECT_DMF_DELETE(app(), noun_, time_); }
TEST_F(AnyApp, read) { EXPECT_DMF_READ(app(), noun_, time_); }
TEST_F(AnyApp, search) { EXPECT_DMF_SEARCH(app(), noun_, time_); }
TEST_F(AnyApp, split) {
  EXPECT_NO_DISPLAY_DEFECT(app(), screenproof::SplitScreen());
}

}  // namespace
