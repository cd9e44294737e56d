// One test file for every web app: SCREENPROOF_APP is its URL, NOUN its item,
// and SETUP the sentence that says what to do first.

#include <screenproof/screenproof.h>

#include <chrono>
#include <cstdlib>
#include <regex>
#include <string>

namespace screenproof {
namespace {

std::string Variable(const char* name, const char* otherwise) {
  const char* const value = std::getenv(name);
  return value == nullptr ? otherwise : value;
}

class AnyApp : public AppTest {
 protected:
  void SignIn() override {
    const std::string setup = Variable("SETUP", "");
    std::smatch found;
    if (std::regex_search(setup, found, std::regex("Type \"([^\"]+)\"")))
      app().Type(ClassName("EditText").Nth(0), found.str(1));
    if (std::regex_search(setup, found,
                          std::regex("[Tt]ap (?:\"([^\"]+)\"|(\\w+))")))
      app().Tap(Text(found.str(1) + found.str(2)));
  }

  const std::string noun_ = Variable("NOUN", "note");
  const Deadline time_{
      std::chrono::seconds(std::stoi(Variable("DEADLINE", "120")))};
  const Posture sizes_ = FullScreen() | WindowSize(412, 450) |
                         WindowSize(412, 300) | WindowSize(280, 653);
};

TEST_F(AnyApp, create) { EXPECT_DMF_CREATE(app(), noun_, time_); }
TEST_F(AnyApp, update) { EXPECT_DMF_UPDATE(app(), noun_, time_); }
TEST_F(AnyApp, delete) { EXPECT_DMF_DELETE(app(), noun_, time_); }
TEST_F(AnyApp, read) { EXPECT_DMF_READ(app(), noun_, time_); }
TEST_F(AnyApp, search) { EXPECT_DMF_SEARCH(app(), noun_, time_); }

// The list with an item, and the screens that are reached from it.
TEST_F(AnyApp, display) {
  static_cast<void>(CheckCreate(app(), noun_, time_));
  EXPECT_NO_DISPLAY_DEFECT(app(), sizes_, EveryScreen(), time_);
}

// As it is before the set-up steps.
class Untouched : public AnyApp {
  void SignIn() override {}
};

TEST_F(Untouched, first_screen) { EXPECT_NO_DISPLAY_DEFECT(app(), sizes_); }

}  // namespace
}  // namespace screenproof
