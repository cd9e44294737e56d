#include "phone/rig.h"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <thread>

#include "base/text.h"
#include "check/display_check.h"
#include "check/list_check.h"

namespace screenproof::test {
namespace {

const char* const kServer = "tcp:127.0.0.1:5037";

base::Path NewFolder() {
  std::string name = "/tmp/screenproof-phone-XXXXXX";
  return mkdtemp(name.data());
}

void Await(const std::function<bool()>& condition) {
  for (const base::Deadline deadline(base::Millis(60'000)); !condition();) {
    if (deadline.passed()) throw std::runtime_error("The rig did not come up.");
    std::this_thread::sleep_for(base::Millis(10));
  }
}

bool EnterOwnNetwork() {
  const std::string user = fmt::format("{0} {0} 1", getuid());
  if (unshare(CLONE_NEWNET) != 0) {
    if (unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0) return false;
    std::ofstream("/proc/self/uid_map") << user;
  }
  ifreq loopback{{"lo"}, {}};
  loopback.ifr_flags = IFF_UP;
  const base::Descriptor any(socket(AF_INET, SOCK_DGRAM, 0));
  return ioctl(any.get(), SIOCSIFFLAGS, &loopback) == 0;
}

}  // namespace

struct Rig::Child {
  explicit Child(const std::string& command) {
    std::array<int, 2> ends{};
    EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
              0);
    talk = base::Descriptor(ends[0]);
    const base::Descriptor other(ends[1]);
    pid = fork();
    if (pid != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(other.get(), STDIN_FILENO);
    dup2(other.get(), STDOUT_FILENO);
    execlp("sh", "sh", "-c", ("exec " + command).c_str(), nullptr);
    _exit(1);
  }
  ~Child() {
    kill(pid, SIGKILL);
    waitpid(pid, nullptr, 0);
  }

  pid_t pid = 0;
  base::Descriptor talk;
};

Rig::Rig() : folder_(NewFolder()) {
  for (const char* const name : {"HOME", "TMPDIR", "SCREENPROOF_CACHE"})
    setenv(name, folder_.c_str(), 1);
  for (const char* const name :
       {"ANDROID_SERIAL", "SCREENPROOF_ALLOW_RESET", "SCREENPROOF_GATE",
        "SCREENPROOF_UIAUTOMATOR2", "SCREENPROOF_MODEL_URL", "APPIUM_HOME"})
    unsetenv(name);
  setenv("ADB_SERVER_SOCKET", kServer, 1);
  children_.push_back(std::make_unique<Child>(
      "adb -L tcp:5037 nodaemon server >/dev/null 2>&1"));
  Await([] { return device::AdbClient(kServer).IsListening(); });
}

Rig::~Rig() {
  End();
  children_.clear();
  if (!HasFailure()) std::filesystem::remove_all(folder_);
}

std::string Rig::Plug(const std::string& profile) {
  const size_t port = 6001 + 2 * children_.size();
  children_.push_back(std::make_unique<Child>(
      fmt::format("python3 -B {} {} {} {}", base::ShellQuote(FAKE_PHONE), port,
                  folder_.string(), profile)));
  char ready = 0;
  EXPECT_EQ(read(children_.back()->talk.get(), &ready, 1), 1);
  const bool emulator = profile == "emulator";
  std::string serial = emulator ? fmt::format("emulator-{}", port - 1)
                                : fmt::format("127.0.0.1:{}", port);
  const device::AdbClient server(kServer);
  // The answer says nothing for sure, so the list is read back.
  const base::Socket connecting = server.Request(
      "host:connect:" +
      (emulator ? fmt::format("emu:{},{}", port - 1, port) : serial));
  Await([&] {
    return std::ranges::any_of(server.Devices(), [&](const auto& device) {
      return device.serial == serial &&
             device.state == (profile == "locked" ? "unauthorized" : "device");
    });
  });
  if (serial_.empty()) serial_ = serial;
  return serial;
}

void Rig::Unplug(size_t index) {
  const auto count_ready = [] {
    return std::ranges::count(device::AdbClient(kServer).Devices(), "device",
                              &device::ListedDevice::state);
  };
  const auto before = count_ready();
  children_.at(index + 1).reset();
  Await([&] { return count_ready() < before; });
}

std::string Rig::Ask(const std::string& command) const {
  return device::AdbClient(kServer, serial_).Ask(command);
}

void Rig::Set(const std::string& knob, const std::string& json) const {
  EXPECT_EQ(Ask(fmt::format("fake set {} '{}' && echo set", knob, json)),
            "set");
}

std::vector<std::string> Rig::Commands() const {
  const std::string text = Ask("fake commands");
  const std::vector<std::string_view> lines = base::Lines(text);
  return {lines.begin(), lines.end()};
}

void Rig::UseAutomator() const {
  setenv("SCREENPROOF_UIAUTOMATOR2", (folder_ / "automator").c_str(), 1);
}

std::unique_ptr<device::Device> Rig::Open(const std::string& app,
                                          const std::string& which) const {
  return device::OpenDevice(
      {app == "app.notes" ? app : (folder_ / app).string(),
       which.empty() ? serial_ : which});
}

void Rig::Begin() {
  End();
  run_ = std::make_unique<check::AppRun>(
      Open(), session::Session::Options(),
      std::make_shared<session::Evidence>(folder_ / "evidence"));
  app_ = &run_->session;
  run_->replayer.Begin();
}

const ui::Node& Rig::Widget(const std::string& id) const {
  const auto found = std::ranges::find(Screen().nodes, id, &ui::Node::ShortId);
  if (found == Screen().nodes.end())
    throw std::runtime_error("The screen has no widget " + id);
  return *found;
}

std::optional<std::string> Rig::Do(Kind kind, const std::string& id,
                                   const std::string& text) {
  EXPECT_TRUE(app_->Do({kind, ui::TargetFor(Screen(), Widget(id)), text},
                       session::ByTest()));
  return app_->trace().back().held;
}

void Rig::AddNote(const std::string& title) {
  Do(Kind::kTap, "add");
  Do(Kind::kType, "title", title);
  Do(Kind::kTap, "save");
}

CheckResult Rig::CheckList(oracle::Operation operation) {
  plan::FlowStore flows(folder_ / "flows", "Phone.Test");
  return check::CheckList(*run_, flows, operation, "note", {});
}

CheckResult Rig::CheckDisplay(const std::vector<Posture>& postures) {
  check::Ledger ledger("", "Phone.Test");
  internal::DisplayOptions options;
  options.postures = postures;
  return check::InspectDisplay(*run_, ledger, options).result;
}

INSTANTIATE_TEST_SUITE_P(Api, EachProfile,
                         ::testing::Values("26", "29", "30", "33", "34", "36",
                                           "foldable"),
                         [](const auto& profile) { return profile.param; });

}  // namespace screenproof::test

int main(int argc, char** argv) {
  ::testing::InitGoogleMock(&argc, argv);
  if (!GTEST_FLAG_GET(list_tests) && !screenproof::test::EnterOwnNetwork()) {
    perror("These tests need a network namespace (unshare -rn)");
    return 1;
  }
  return RUN_ALL_TESTS();
}
