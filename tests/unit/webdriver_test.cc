// The WebDriver device against a scripted Appium server.

#include <gmock/gmock.h>
#include <httplib.h>

#include <map>
#include <mutex>
#include <thread>

#include "base/error.h"
#include "base/http.h"
#include "base/text.h"
#include "device/open_device.h"

namespace screenproof::device {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

class ScriptedAppium : public ::testing::Test {
 protected:
  struct Answer {
    int status;
    std::string value;
  };

  static Answer Refusal(int status, const std::string& code,
                        const std::string& message) {
    return {status,
            R"({"error":")" + code + R"(","message":")" + message + R"("})"};
  }

  ScriptedAppium() {
    const auto handle = [this](const httplib::Request& request,
                               httplib::Response& response) {
      const std::scoped_lock lock(mutex_);
      const std::string line =
          request.method + " " + request.path + " " + request.body;
      log_ += line + request.get_header_value("Authorization") + "\n";
      Answer answer{200, "null"};
      for (const auto& [part, scripted] : answers_) {
        if (base::Contains(line, part)) answer = scripted;
      }
      if (base::Contains(line, "POST /session {")) answers_.erase("clearApp");
      response.status = answer.status;
      response.set_content(R"({"value":)" + answer.value + "}",
                           "application/json");
    };
    server_.Get(".*", handle).Post(".*", handle).Delete(".*", handle);
    port_ = server_.bind_to_any_port("127.0.0.1");
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  ~ScriptedAppium() override {
    server_.stop();
    thread_.join();
    unsetenv("SCREENPROOF_CAPABILITIES");
  }

  std::unique_ptr<Device> Open(bool keeps_data = false) const {
    return OpenDevice({"com.example.notes",
                       "http://robin:s3cret@127.0.0.1:" + std::to_string(port_),
                       false, keeps_data});
  }
  void Script(const std::string& part, const Answer& answer) {
    const std::scoped_lock lock(mutex_);
    answers_[part] = answer;
  }
  int Count(const std::string& part) {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(std::ranges::count_if(
        base::Lines(log_),
        [&](std::string_view line) { return base::Contains(line, part); }));
  }

 private:
  std::map<std::string, Answer> answers_ = {
      {"POST /session {",
       {200,
        R"({"sessionId":"s1","capabilities":{"deviceUDID":"emulator-5554"}})"}},
      {"isAppInstalled", {200, "true"}},
      {"/se/log", {200, "[]"}},
      {"mobile: shell",
       Refusal(500, "unknown error", "Potentially insecure feature")}};
  std::string log_;
  std::mutex mutex_;
  httplib::Server server_;
  int port_ = 0;
  std::thread thread_;
};

TEST_F(ScriptedAppium,
       GetsTheUsersCapabilitiesAndCredentialsWhichNoMessageHas) {
  setenv("SCREENPROOF_CAPABILITIES",
         R"({"appium:udid": "R5C", "appium:noReset": false})", 1);
  EXPECT_THAT(Open()->traits().name, Not(HasSubstr("s3cret")));
  EXPECT_EQ(Count(R"("appium:noReset":false,"appium:udid":"R5C")"), 1);
  EXPECT_EQ(Count("Basic " + base::Base64("robin:s3cret")), Count(" /"));
  EXPECT_EQ(Count("DELETE /session/s1"), 1);
  Script("POST /session {", {401, "null"});
  EXPECT_THAT([&] { Open(); },
              ThrowsMessage<base::Error>(
                  AllOf(HasSubstr("was denied"), Not(HasSubstr("s3cret")))));
}

// Without a timeout, Appium waits for half a second.
TEST_F(ScriptedAppium, GivesASlowAppTimeToStop) {
  Script(R"({"appId":"com.example.notes"}],"script":"mobile: terminateApp")",
         Refusal(500, "unknown error", "is still running after 500ms timeout"));
  Open()->Stop();
  EXPECT_GE(Count(R"("timeout":10000)"), 1);
}

TEST_F(ScriptedAppium, SaysWhatTheServerForbids) {
  const std::unique_ptr<Device> device = Open();
  EXPECT_THAT(device->TakeRemarks().at(0).text, HasSubstr("forbids a shell"));
  EXPECT_THAT([&] { device->SetWindowMode({.split = true}); },
              ThrowsMessage<base::Error>(HasSubstr("--allow-insecure")));
}

TEST_F(ScriptedAppium, NeverRepeatsATapAndStartsAfreshOnlyAtAReset) {
  const std::unique_ptr<Device> device = Open();
  for (const Answer& trouble :
       {Refusal(404, "invalid session id", "expired"), Answer{502, "<html>"}}) {
    Script("/actions", trouble);
    EXPECT_THROW(device->Touch({}), base::Error);
  }
  EXPECT_EQ(Count("/actions"), 2);
  EXPECT_EQ(Count("POST /session {"), 1);
  Script("clearApp", Refusal(404, "invalid session id", "expired"));
  device->Reset();
  EXPECT_EQ(Count("POST /session {"), 2);
  EXPECT_EQ(Count("DELETE /session/s1"), 1);
}

TEST_F(ScriptedAppium, AFullQueueNamesTheFix) {
  Script("POST /session {",
         Refusal(500, "session not created", "New session request timed out"));
  EXPECT_THAT([&] { Open(); },
              ThrowsMessage<base::Error>(HasSubstr("No slot came free")));
}

TEST_F(ScriptedAppium, LeavesAPhonesOwnAppAloneAndGivesTheSlotBack) {
  Script("POST /session {",
         {200, R"({"sessionId":"s1","capabilities":{"deviceUDID":"R5C"}})"});
  EXPECT_THAT([&] { Open(); },
              ThrowsMessage<base::Error>(HasSubstr("SCREENPROOF_ALLOW_RESET")));
  EXPECT_EQ(Count("DELETE /session/s1"), 1);
  setenv("SCREENPROOF_CAPABILITIES", R"({"appium:app": "/srv/notes.apk"})", 1);
  EXPECT_THAT([&] { Open(); },
              ThrowsMessage<base::Error>(HasSubstr("SCREENPROOF_ALLOW_RESET")));
  EXPECT_THAT([&] { Open(true)->Reset(); },
              ThrowsMessage<base::Error>(HasSubstr("not ours to erase")));
  EXPECT_EQ(Count("clearApp") + Count("removeApp"), 0);
}

TEST_F(ScriptedAppium, InstallsTheGivenBuildOverAnOldOne) {
  setenv("SCREENPROOF_CAPABILITIES",
         R"({"appium:app": "https://ci.example/7"})", 1);
  Open();
  EXPECT_EQ(Count(R"("appPath":"https://ci.example/7")"), 1);
  EXPECT_EQ(Count("appium:app"), 0);
  setenv("SCREENPROOF_CAPABILITIES",
         R"({"appium:app": "storage:filename=notes.apk"})", 1);
  Open();
  EXPECT_EQ(Count("installApp"), 1);
  EXPECT_EQ(Count(R"("appium:noReset":false)"), 1);
}

TEST_F(ScriptedAppium, AMisplacedKeyIsNotQuoted) {
  const auto refused = ThrowsMessage<base::Error>(
      AllOf(HasSubstr("SCREENPROOF_"), Not(HasSubstr("s3"))));
  for (const std::string device :
       {"robin:s3cret@127.0.0.1:1", "http://robin:s3/s3@127.0.0.1:1",
        "http://robin:s3?s3@127.0.0.1:1"}) {
    EXPECT_THAT([&] { OpenDevice({"com.example.notes", device}); }, refused);
    EXPECT_THAT(base::Redact(device), Not(HasSubstr("s3")));
  }
  setenv("SCREENPROOF_CAPABILITIES", R"('{"accessKey": "s3cret"}')", 1);
  EXPECT_THAT([&] { Open(); }, refused);
}

TEST(Redact, ShowsWhatItLeftOut) {
  EXPECT_EQ(base::Redact("https://a:b@hub/wd?c=d"),
            "https://REDACTED@hub/wd?REDACTED");
  EXPECT_EQ(base::Redact("http://app/?mail=a@b&token=c"), "http://REDACTED");
  for (const char* const plain :
       {"/jobs/ui@2/app.apk", "127.0.0.1:5555", "http://app/#/list"})
    EXPECT_EQ(base::Redact(plain), plain);
}

}  // namespace
}  // namespace screenproof::device
