// One test file for every web app: SCREENPROOF_APP is its URL, NOUN its item,
// and SETUP the sentence that says what to do first.

#include <screenproof/screenproof.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <regex>
#include <string>
#include <vector>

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

class Speed : public AppTest {};

// For bench/web_step. A tap finds its widget, acts, and reads the settled page.
TEST_F(Speed, step) {
  app().WaitFor(Text("More"));
  std::vector<double> times(41);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    app().Tap(Text("More"));
    time = std::chrono::duration<double, std::milli>(
               std::chrono::steady_clock::now() - start)
               .count();
  }
  EXPECT_EQ(app().WaitFor(Id("count")).text(), "41");
  std::sort(times.begin(), times.end());
  std::printf("screenproof: median %.1f ms\n", times[times.size() / 2]);
}

}  // namespace
}  // namespace screenproof
