#include "device/webdriver/chromedriver.h"

#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>

#include "base/error.h"
#include "base/process.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/scan.h"

namespace screenproof::device {
namespace {

constexpr int kMostStarts = 20;

// It leads a process group. Descriptor 3 ends when the test does, and a
// chromedriver that ends by itself says so there.
constexpr const char* kKeeper = R"(
{ TMPDIR=$PWD "$0" --port=0 3>&-; echo >&3; } &
read -r _ <&3
trap '' TERM
kill 0
wait
rm -rf "$PWD" || { sleep 1; rm -rf "$PWD"; })";

}  // namespace

base::Path Chromedriver::Find() {
  const std::string named = base::Setting("SCREENPROOF_CHROMEDRIVER");
  const std::optional<base::Path> program =
      named.empty() ? base::FindProgram("chromedriver") : named;
  if (!program || access(program->c_str(), X_OK) != 0)
    throw base::Error(fmt::format(
        "A web app needs chromedriver, and {}. Install it (apt install "
        "chromium "
        "chromium-driver), or set SCREENPROOF_DEVICE to the URL of a Grid.",
        named.empty() ? "there is none on PATH"
                      : "SCREENPROOF_CHROMEDRIVER is not a program"));
  return std::filesystem::absolute(*program);
}

Chromedriver::Chromedriver() {
  const base::Path program = Find();
  std::string said;
  // It picks a port that is free for IPv6, and gives up if IPv4's is not.
  for (int starts = 0; starts < kMostStarts; ++starts) {
    said = Start(program);
    if (!url_.empty()) return;
    if (!base::Contains(said, "port not available")) break;
  }
  throw base::Error(fmt::format("{} did not start: {}. Reinstall it.",
                                program.string(),
                                base::Quote(base::Trim(said), 600)));
}

std::string Chromedriver::Start(const base::Path& program) {
  std::string folder = base::PrivateFolder() / "wXXXXXX";
  if (mkdtemp(folder.data()) == nullptr)
    throw base::Error("Cannot make " + folder + ". Free some space there.");
  const base::Path log = base::Path(folder) / "log";
  base::WriteFile(log, "");
  keeper_ = base::StartDetached({"/bin/sh", "-c", kKeeper, program}, log);
  for (const base::Deadline deadline(base::Millis(30'000));;) {
    const bool ended =
        base::AwaitExit(keeper_, base::Deadline(base::Millis(10)));
    std::string said = base::ReadFile(log, base::kMiB);
    if (const std::string_view port = After(said, "successfully on port ");
        base::Contains(port, "."))
      url_ = fmt::format("http://127.0.0.1:{}", Number(port));
    if (!url_.empty() || ended || deadline.passed()) return said;
  }
}

Chromedriver::~Chromedriver() {
  shutdown(keeper_.get(), SHUT_WR);
  base::AwaitExit(keeper_, base::Deadline(base::Millis(3000)));
}

}  // namespace screenproof::device
