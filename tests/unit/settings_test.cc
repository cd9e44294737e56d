#include <gmock/gmock.h>

#include "base/settings_file.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;

constexpr const char* kSample =
    R"({"version": 1, "app": "out/app.apk", "device": "emulator-5554",
    // A remark.
    "flows": "../flows", "loopback_only": true, "model_budget": 900, "uiautomator2": "off",
    "capabilities": {"appium:udid": "R5C"}})";

auto Parse(const std::string& text) {
  return base::ParseSettings(text, "/project/ui/screenproof.json");
}

std::string Complaint(const std::string& text) {
  return ErrorOf([&] { Parse(text); });
}

TEST(SettingsFile, GivesVariablesWithPathsFromItsFolder) {
  EXPECT_THAT(
      Parse(kSample),
      UnorderedElementsAre(
          Pair("SCREENPROOF_APP", "/project/ui/out/app.apk"),
          Pair("SCREENPROOF_DEVICE", "emulator-5554"),
          Pair("SCREENPROOF_FLOWS", "/project/flows"),
          Pair("SCREENPROOF_LOOPBACK_ONLY", "true"),
          Pair("SCREENPROOF_MODEL_BUDGET", "900"),
          Pair("SCREENPROOF_UIAUTOMATOR2", "off"),
          Pair("SCREENPROOF_CAPABILITIES", R"({"appium:udid":"R5C"})")));
  for (const std::string app : {"com.example.notes", "http://localhost/a"})
    EXPECT_EQ(Parse(R"({"app": ")" + app + R"("})").at("SCREENPROOF_APP"), app);
  EXPECT_THAT(Parse(R"({"capabilities": "cloud.json"})"),
              UnorderedElementsAre(
                  Pair("SCREENPROOF_CAPABILITIES", "/project/ui/cloud.json")));
}

TEST(SettingsFile, AnUnknownKeySuggestsTheRightOne) {
  for (const auto& [wrong, right] : {std::pair{"devcie", "device"},
                                     {"loopbackOnly", "loopback_only"},
                                     {"apk", "app"},
                                     {"SCREENPROOF_FLOW_MODE", "flow_mode"},
                                     {"output_dir", "output"},
                                     {"model-url", "model_url"}})
    EXPECT_THAT(Complaint(fmt::format(R"({{"{}": 1}})", wrong)),
                HasSubstr(fmt::format("Write \"{}\"", right)));
  EXPECT_THAT(Complaint(R"({"zzz": 1})"), HasSubstr("The keys are"));
}

TEST(SettingsFile, RefusesWhatIsAmbiguousAndQuotesNoKey) {
  EXPECT_THAT(
      Complaint(R"({"model_key": "sk-1"})"),
      AllOf(HasSubstr("SCREENPROOF_MODEL_KEY"), Not(HasSubstr("sk-1"))));
  EXPECT_THAT(Complaint("{\n\"device\": \"https://a:sk-1@b\\x\"}"),
              AllOf(HasSubstr("at line 2"), Not(HasSubstr("sk-1"))));
  EXPECT_THAT(Complaint(R"({"app": "a", "app": "b"})"), HasSubstr("twice"));
  EXPECT_THAT(Complaint(R"({"gate": "no"})"), HasSubstr("true or false"));
  EXPECT_THAT(Complaint(R"({"version": 2})"), HasSubstr("newer screenproof"));
  EXPECT_THAT(Complaint(std::string(100'000, '[')), HasSubstr("too deeply"));
}

TEST(SettingsFile, DamageIsAnErrorThatNamesTheFile) {
  for (const std::string& text : Mutations(kSample))
    EXPECT_THAT(Complaint(text),
                ::testing::AnyOf("no error", HasSubstr("screenproof.json")));
}

}  // namespace
}  // namespace screenproof::test
