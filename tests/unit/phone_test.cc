// The driver and the session against a scripted adb server with one phone, for
// what hosted Android never does: keyboards, failed dumps, other apps' dialogs.

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "base/text.h"
#include "check/display_check.h"
#include "device/adb/bytes.h"
#include "device/open_device.h"
#include "session/session.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;
using Kind = ui::Action::Kind;

class Phone : public ::testing::Test {
 protected:
  Phone()
      : path_(base::PrivateFolder() / ("phone-" + serial_)),
        listener_(socket(AF_UNIX, SOCK_STREAM, 0)) {
    sockaddr_un address{AF_UNIX, {}};
    path_.string().copy(address.sun_path, sizeof(address.sun_path) - 1);
    EXPECT_EQ(bind(listener_.get(), reinterpret_cast<sockaddr*>(&address),
                   sizeof(address)),
              0);
    listen(listener_.get(), 8);
    setenv("ADB_SERVER_SOCKET", ("localfilesystem:" + path_.string()).c_str(),
           1);
    setenv("SCREENPROOF_ALLOW_RESET", "1", 1);
    unsetenv("ANDROID_SERIAL");
    thread_ = std::thread([this] {
      for (int fd = 0; (fd = accept(listener_.get(), nullptr, nullptr)) >= 0;)
        Serve(base::Descriptor(fd));
    });
  }
  ~Phone() override {
    shutdown(listener_.get(), SHUT_RDWR);
    thread_.join();
    std::filesystem::remove(path_);
    std::filesystem::remove(base::PrivateFolder() / (serial_ + ".lock"));
  }

  static std::unique_ptr<device::Device> Open(const std::string& which = "") {
    return device::OpenDevice({"app.test", which, false});
  }

  static std::unique_ptr<session::Session> Begin() {
    auto session = std::make_unique<session::Session>(
        Open(), std::map<std::string, std::string>(),
        std::make_shared<session::Evidence>(""));
    session->Begin({});
    return session;
  }

  const std::string serial_ = std::to_string(getpid());
  std::string devices_ = serial_ + "\tdevice\n";
  // Each dump takes the first screen, until only one is left.
  std::vector<std::string> screens_ = {Button("Save", {0, 700, 400, 750})};
  std::string dump_error_;
  std::string log_;
  std::string start_output_ = "Status: ok";
  bool keyboard_ = false;
  bool drops_connection_ = false;
  std::map<std::string, std::string> answers_;
  std::vector<std::string> commands_;

 private:
  std::string Answer(const std::string& command) {
    commands_.push_back(command);
    if (command == "input keyevent 4") keyboard_ = false;
    if (answers_.contains(command)) return answers_[command];
    if (base::Contains(command, "uiautomator") && dump_error_.empty()) {
      const std::string screen = screens_.front();
      if (screens_.size() > 1) screens_.erase(screens_.begin());
      return "UI hierchary dumped to: x\n<hierarchy>" + screen + "</hierarchy>";
    }
    const std::string displays = fmt::format(
        "init=400x800 160dpi cur=400x800\n* Task{{a #7 visible=true "
        "mode=fullscreen}}\nbounds=[0,0][400,800]\n* ActivityRecord{{1 u0 "
        "app.test/.Main t7}}\n"
        "InsetsSource type=ime frame=[0,500][400,800] visible={}\n",
        keyboard_);
    for (const auto& [start, answer] :
         std::vector<std::pair<std::string, std::string>>{
             {"getprop ro.build.version.sdk", "34"},
             {"getprop sys.boot", "1"},
             {"pm path", "package:/data/app/x/base.apk\n"},
             {"pm clear", "Success"},
             {"cmd package query",
              "  app.test/leakcanary.Launcher\n  app.test/.Main\n"},
             {"am start", start_output_},
             {"dumpsys window displays", displays},
             {"rm -f", dump_error_},
             {"logcat", log_}}) {
      if (command.starts_with(start)) return answer;
    }
    return "";
  }

  void Serve(const base::Descriptor& client) {
    const auto receive = [&](size_t size) {
      std::string bytes(size, '\0');
      return recv(client.get(), bytes.data(), size, MSG_WAITALL) ==
                     static_cast<ssize_t>(size)
                 ? bytes
                 : "0";
    };
    // Packets may split anywhere.
    const auto reply = [&](const std::string& bytes) {
      for (size_t at = 0; at < bytes.size(); at += 3)
        send(client.get(), bytes.data() + at,
             std::min<size_t>(3, bytes.size() - at), MSG_NOSIGNAL);
    };
    const auto request = [&] {
      return receive(std::stoul(receive(4), nullptr, 16));
    };
    if (request() == "host:devices")
      return reply(fmt::format("OKAY{:04x}{}", devices_.size(), devices_));
    reply("OKAY");
    const std::string service = request();
    reply("OKAY");
    if (service == "sync:") {
      for (std::string head;
           !(head = receive(8)).starts_with("DONE") && head != "0";)
        commands_.push_back("pushed " + receive(device::NumberAt(head, 4, 4)));
      reply("OKAY" + device::FourBytes(0));
      receive(8);
      return;
    }
    receive(5);
    const std::string answer = Answer(service.substr(service.find(':') + 1));
    reply("\1" + device::FourBytes(answer.size()) + answer +
          (drops_connection_ ? "" : "\3" + device::FourBytes(1) + '\0'));
  }

  base::Path path_;
  base::Descriptor listener_;
  std::thread thread_;
};

TEST_F(Phone, IsChosenOnlyWhenThereIsNoDoubt) {
  devices_ = "";
  EXPECT_THAT(ErrorOf([] { Open(); }), HasSubstr("No device is attached"));
  devices_ = "locked\tunauthorized\n";
  EXPECT_THAT(ErrorOf([] { Open(); }),
              HasSubstr("locked is unauthorized. Unlock it and accept"));
  devices_ += serial_ + "\tdevice\n";
  EXPECT_EQ(ErrorOf([] { Open(); }), "no error");
  devices_ += "second\tdevice\n";
  EXPECT_THAT(ErrorOf([] { Open("attached"); }), HasSubstr("2 are attached"));
  EXPECT_THAT(ErrorOf([] { Open("third"); }),
              HasSubstr("There is no device \"third\""));
}

TEST_F(Phone, IsHeldByOneTestAtATime) {
  std::unique_ptr<device::Device> first = Open();
  EXPECT_FALSE(base::Lock(base::PrivateFolder() / (serial_ + ".lock"),
                          base::Deadline(base::Millis(0)))
                   .has_value());
  std::future<std::string> second =
      std::async(std::launch::async, [] { return Open()->package(); });
  first.reset();
  EXPECT_EQ(second.get(), "app.test");
}

TEST_F(Phone, KeepsTheDataOfAnAppThatTheUserInstalled) {
  unsetenv("SCREENPROOF_ALLOW_RESET");
  EXPECT_THAT(ErrorOf([] { Begin(); }),
              HasSubstr("a test would erase its data"));
  EXPECT_THAT(commands_, Not(Contains(HasSubstr("pm clear"))));
}

TEST_F(Phone, GetsTextQuotedForTheShellAndForInput) {
  const auto phone = Open();
  phone->SetText("#~$a'b 50%s", 1);
  EXPECT_EQ(
      commands_.back(),
      R"(input keyevent 123 67 112 && input text '#~$a'\''b 5' && input text '0%' && input text 's')");
  EXPECT_THAT(ErrorOf([&] { phone->SetText("Grüße", 0); }),
              HasSubstr("types only ASCII"));
}

TEST_F(Phone, FailuresThatExitWithZeroAreErrors) {
  const auto phone = Open();
  dump_error_ = "ERROR: could not get idle state.";
  EXPECT_THAT(ErrorOf([&] { phone->Capture({}); }),
              HasSubstr("never stops moving"));
  start_output_ = "Error type 3\nError: Activity class does not exist.";
  EXPECT_THAT(ErrorOf([&] { phone->Start({}); }), HasSubstr("did not start"));
  EXPECT_THAT(commands_.back(), HasSubstr("'app.test/.Main'"));
  drops_connection_ = true;
  EXPECT_THAT(ErrorOf([&] { phone->Stop(); }),
              HasSubstr("connection to the device was lost"));
}

TEST_F(Phone, SplitScreenIsBelievedOnlyWhenReadBack) {
  EXPECT_THAT(ErrorOf([] { Open()->SetWindowMode({true}); }),
              HasSubstr("did not enter split-screen"));
  EXPECT_THAT(commands_,
              Contains(::testing::EndsWith("splitscreen moveToSideStage 7 0")));
}

TEST_F(Phone, TheKeyboardIsClosedOnlyWhenItIsInTheWay) {
  const auto session = Begin();
  session->Perform({Kind::kTap, session->screen(), 0, ""});
  EXPECT_THAT(commands_, Not(Contains("input keyevent 4")));
  keyboard_ = true;
  const ui::ScreenPtr covered = session->Look();
  commands_.clear();
  session->Perform({Kind::kTap, covered, 0, ""});
  std::erase_if(commands_, [](const std::string& command) {
    return !command.starts_with("input");
  });
  EXPECT_THAT(commands_,
              ::testing::ElementsAre("input keyevent 4", "input tap 200 725"));
}

TEST_F(Phone, AnotherAppsAnrIsDismissedAndTheAppsOwnIsAFailure) {
  screens_.insert(
      screens_.begin(),
      R"(<node package="android" resource-id="android:id/aerr_wait" text="Wait" bounds="[0,0][20,20]"/>)");
  const auto session = Begin();
  EXPECT_THAT(commands_, Contains("input tap 10 10"));
  EXPECT_EQ((*session->screen())[0].text, "Save");
  log_ =
      "01-02 03:04:07.000 10 11 I am_anr  : [0,55,app.test,9,Input dispatching "
      "timed out]\n";
  EXPECT_THROW(session->Look(), session::AppDied);
}

TEST_F(Phone, ThatDoesNotFoldEmulatesItOutsideAGateAndUndoesIt) {
  answers_ = {{"wm size", "Physical size: 400x800\nOverride size: 380x700"},
              {"wm density", "Physical density: 160"},
              {"wm size; wm density",
               "Physical size: 400x800\nOverride size: 411x797\nPhysical "
               "density: 160"}};
  const ui::WindowMode folded{.configuration = {.fold = ui::Fold::kClosed}};
  std::unique_ptr<session::Session> session = Begin();
  session->SetWindowMode(folded);
  EXPECT_TRUE(session->is_emulated());
  const std::string undo = "wm size 380x700; wm density reset";
  EXPECT_LT(std::ranges::find(commands_, "pushed " + undo + "\n"),
            std::ranges::find(commands_, "wm size 411x797; wm density 160"));
  setenv("SCREENPROOF_GATE", "1", 1);
  EXPECT_THAT(ErrorOf([&] { session->SetWindowMode(folded); }),
              HasSubstr("a gate does not accept"));
  unsetenv("SCREENPROOF_GATE");
  EXPECT_THAT(commands_, Not(Contains(undo)));
  session.reset();
  EXPECT_THAT(commands_, Contains(undo));
}

TEST_F(Phone, ASettingThatDoesNotReadBackIsAnError) {
  answers_ = {{"cmd uimode night", "Night mode: auto"}};
  EXPECT_THAT(ErrorOf([] {
                Open()->SetWindowMode({.configuration = {.night = true}});
              }),
              HasSubstr("did not take night mode"));
  EXPECT_THAT(commands_, Contains("cmd uimode night 'auto'"));
  EXPECT_THAT(ErrorOf([] {
                Open()->SetWindowMode({.configuration = {.font_scale = 2}});
              }),
              HasSubstr("did not take the font scale"));
}

TEST_F(Phone, APostureThatFailsIsInconclusiveWithItsCause) {
  check::Ledger ledger("", "Phone.Test");
  internal::DisplayOptions options;
  options.Add(NightMode());
  const CheckResult result =
      check::InspectDisplay(*Begin(), ledger, options).result;
  EXPECT_EQ(result.verdict(), Verdict::kInconclusive);
  EXPECT_THAT(result.message(), HasSubstr("did not take night mode"));
}

}  // namespace
}  // namespace screenproof::test
