#include "device/hosted_command.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <set>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/scan.h"
#include "device/class_archive.h"

namespace screenproof::device {
namespace {

namespace fs = std::filesystem;
using base::Path;

Path FindJava() {
  if (const std::string chosen = base::Setting("SCREENPROOF_JAVA");
      !chosen.empty()) {
    if (access(chosen.c_str(), X_OK) == 0) return fs::absolute(chosen);
    throw base::Error(fmt::format(
        "Hosted Android needs Java, and SCREENPROOF_JAVA ({}) is not a "
        "program. Point it at the `java` of Java 17 or later.",
        chosen));
  }
  Path in_home =
      Path(base::Environment("JAVA_HOME", "/nonexistent")) / "bin" / "java";
  if (access(in_home.c_str(), X_OK) == 0) return in_home;
  if (const std::optional<Path> on_path = base::FindProgram("java"))
    return fs::absolute(*on_path);
  throw base::Error(
      "Hosted Android needs Java 17 or later, and there is no `java` on PATH. "
      "Install it (apt install default-jre-headless), or set JAVA_HOME.");
}

Path FindRuntime() {
  if (const std::optional<Path> list =
          base::FindNearOwnBinary("share/screenproof/hosted/classpath.txt"))
    return list->parent_path();
  throw base::Error(
      "Hosted Android's files (share/screenproof/hosted) are not near the "
      "library. Build or install screenproof with SCREENPROOF_HOSTED=ON.");
}

// A version manager's `java` is a script, which needs the user's files. It is
// asked where the real one is.
Path FindRealJava(const Path& home) {
  constexpr base::Millis kAnswerTime(20'000);
  Path java = fs::canonical(FindJava());
  if (fs::exists(java.parent_path().parent_path() / "lib" / "modules"))
    return java;
  const Path log = home / "java.log";
  base::AwaitExit(
      base::StartDetached({java, "-XshowSettings:properties", "-version"}, log),
      base::Deadline(kAnswerTime));
  const std::string said = base::ReadFile(log, base::kMiB);
  const Path told = Before(After(said, "java.home = "), "\n");
  return told.empty() ? java : fs::canonical(told / "bin" / "java");
}

std::optional<Path> FindChromium() {
  if (const std::string chosen = base::Setting("SCREENPROOF_CHROMIUM");
      !chosen.empty()) {
    if (access(chosen.c_str(), X_OK) == 0) return fs::canonical(chosen);
    throw base::Error(
        fmt::format("SCREENPROOF_CHROMIUM ({}) is not a program. Point it at "
                    "Chromium or Chrome, or leave it out.",
                    chosen));
  }
  for (const char* const name :
       {"chromium", "google-chrome", "chromium-browser"}) {
    if (const std::optional<Path> found = base::FindProgram(name))
      return fs::canonical(*found);
  }
  return std::nullopt;
}

// A distribution links the JDK's settings to /etc.
void AddJdk(const Path& java, std::set<Path>& paths) {
  const Path jdk = java.parent_path().parent_path();
  paths.insert(java);
  if (!fs::exists(jdk / "lib" / "modules")) return;
  std::error_code error;
  for (const char* const part : {"bin", "conf", "lib"}) {
    paths.insert(jdk / part);
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(jdk / part, error)) {
      if (entry.is_symlink() && entry.is_regular_file(error))
        paths.insert(fs::canonical(entry));
    }
  }
}

// What any program needs of the system. Nothing there is the user's.
std::vector<Path> SystemFiles() {
  return {"/bin",
          "/lib",
          "/lib64",
          "/usr/bin",
          "/usr/lib",
          "/usr/lib64",
          "/usr/share/zoneinfo",
          "/usr/share/chromium",
          "/etc/chromium",
          "/etc/chromium.d",
          "/etc/ld.so.cache",
          "/etc/hosts",
          "/etc/host.conf",
          "/etc/gai.conf",
          "/etc/nsswitch.conf",
          "/etc/resolv.conf",
          "/etc/localtime",
          "/etc/timezone",
          "/etc/ssl/certs",
          "/proc/cpuinfo",
          "/proc/meminfo",
          "/proc/stat",
          "/proc/cgroups",
          "/proc/filesystems",
          "/proc/sys/vm",
          "/proc/sys/fs",
          "/sys/devices/system/cpu",
          "/sys/fs/cgroup",
          "/sys/kernel/mm",
          "/dev/random",
          "/dev/urandom"};
}

std::vector<std::string> JavaCommand(const Path& java, const Path& runtime,
                                     const Path& home, const Path& archives,
                                     bool loopback_only) {
  const std::string jars =
      base::ReadFile(runtime / "classpath.txt", base::kMiB);
  std::vector<std::string> class_path;
  for (const std::string_view jar : base::Lines(jars))
    class_path.push_back(runtime / jar);
  std::vector<std::string> command = {
      java, "-XX:-UsePerfData",
      "-XX:ErrorFile=" + (home / "tmp" / "crash.log").string(), "-Xmx1200m",
      "-Xms256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
      "-XX:-OmitStackTraceInFastThrow",
      // The JDK's caches hold a dead process's classes softly, by default for
      // a quarter of an hour.
      "-XX:SoftRefLRUPolicyMSPerMB=2",
      // Converted code is valid for ART, not for the JVM's verifier.
      "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote",
      "-Dfile.encoding=UTF-8", "-Djava.awt.headless=true",
      "-Djava.io.tmpdir=" + (home / "tmp").string(),
      "-Duser.home=" + (home / "tmp").string(), "-cp",
      base::Join(class_path, ":")};
  for (std::string& option : ClassArchiveOptions(
           archives, java, {class_path.begin(), class_path.end()}, home))
    command.push_back(std::move(option));
  // Apps reflect on the core library as freely as ART lets them.
  for (const char* const package :
       {"java.io", "java.lang", "java.lang.reflect", "java.net", "java.nio",
        "java.text", "java.time", "java.util", "java.util.concurrent",
        "java.util.concurrent.atomic", "jdk.internal.access", "sun.nio.fs"}) {
    command.push_back(
        fmt::format("--add-opens=java.base/{}=ALL-UNNAMED", package));
  }
  command.push_back(fmt::format("-javaagent:{}={}",
                                (runtime / "screenproof-hosted.jar").string(),
                                loopback_only ? "loopback" : "open"));
  command.emplace_back("screenproof.hosted.Main");
  return command;
}

// A cache that cannot be made only costs time.
Path MakeCache(const char* name) {
  std::error_code error;
  Path cache = fs::weakly_canonical(base::CacheFolder() / name, error);
  fs::create_directories(cache, error);
  return cache;
}

}  // namespace

std::string KindOfHostedDevice(bool loopback_only) {
  std::string facts =
      fmt::format("{} {} {}\n", loopback_only, base::Environment("TZ"),
                  base::SettingFlag("SCREENPROOF_CONFINE", true));
  const Path runtime = FindRuntime();
  std::vector<Path> files = {FindJava(),           FindChromium().value_or(""),
                             "/etc/localtime",     "/proc/self/ns/net",
                             "/proc/self/ns/mnt",  "/proc/self/ns/pid",
                             "/proc/self/ns/user", MakeCache("hosted")};
  std::error_code error;
  for (const Path& folder : {runtime, runtime.parent_path() / "native"}) {
    for (const fs::directory_entry& entry :
         fs::directory_iterator(folder, error))
      files.push_back(entry);
  }
  for (const Path& file : files) {
    struct stat status {};
    stat(file.c_str(), &status);
    facts += fmt::format(
        "{} {} {}\n", file.string(), status.st_ino,
        status.st_size > 0 && S_ISREG(status.st_mode) ? status.st_mtime : 0);
  }
  for (const char* const name : {"/proc/self/cgroup", "/proc/self/status"}) {
    std::ifstream file(name);
    for (std::string line; std::getline(file, line);) {
      if (base::Contains(line, ":/") || line.starts_with("Seccomp") ||
          line.starts_with("Cpus_allowed"))
        facts += line;
    }
  }
  constexpr size_t kDigits = 16;
  return base::Sha256(facts).substr(0, kDigits);
}

std::string CannotConfine(std::string_view why) {
  return fmt::format(
      "Hosted Android keeps the app from this machine's files, variables and "
      "network, and here it cannot: {}. "
      "Use Linux 5.19 or later with Landlock, in a container that allows its "
      "system calls. For an APK that you "
      "trust with your own rights, set SCREENPROOF_CONFINE=0.",
      why);
}

HostedCommand PrepareHostedDevice(const Path& home, bool loopback_only) {
  const Path runtime = fs::canonical(FindRuntime());
  const Path native = runtime.parent_path() / "native";
  const Path java = FindRealJava(home);
  const bool confines = base::SettingFlag("SCREENPROOF_CONFINE", true);
  const Path cache = MakeCache("hosted");
  // The app may read these, and not change them.
  const Path archives = MakeCache("archives");
  // A device that was killed has left these.
  for (const char* const name : {"storage", "tmp", "device.so"})
    fs::remove_all(home / name);
  fs::create_directories(home / "tmp");
  fs::create_directories(home / "storage");
  fs::create_symlink(native / "libscreenproof-device.so", home / "device.so");

  HostedCommand command{
      JavaCommand(java, runtime, home, archives, loopback_only), {}};
  command.words.insert(command.words.end(),
                       {"--home", home, "--cache", cache, "--native", native,
                        "--confined", confines ? "1" : "0"});
  std::set<Path> runtime_files = {runtime, native, archives};
  AddJdk(java, runtime_files);
  std::vector<Path> readable = SystemFiles();
  if (const std::optional<Path> chromium = FindChromium()) {
    command.words.insert(command.words.end(), {"--chromium", *chromium});
    runtime_files.insert(*chromium);
    if (fs::exists(chromium->parent_path() / "resources.pak"))
      readable.push_back(chromium->parent_path());
  }
  readable.insert(readable.end(), runtime_files.begin(), runtime_files.end());

  // native/device/paths.cc leads every other path into the device's storage.
  std::string outside =
      "/dev\n/proc\n/sys\n/etc/hosts\n/etc/resolv.conf\n/etc/localtime\n/etc/"
      "timezone\n/usr/share/zoneinfo\n/usr/lib/locale\n";
  runtime_files.insert({home, cache});
  for (const Path& path : runtime_files) outside += path.string() + "\n";
  base::WriteFile(home / "outside", outside);

  // The JVM takes the encoding of file names from the locale.
  std::vector<std::string> variables = {
      "LC_ALL=C.UTF-8", "PATH=/system/bin",
      "LD_PRELOAD=" + (home / "device.so").string()};
  if (const std::string zone = base::Environment("TZ"); !zone.empty())
    variables.push_back("TZ=" + zone);
  command.surroundings = {.variables = variables,
                          .folder = home / "storage",
                          .confinement = std::nullopt};
  if (!confines) return command;
  command.surroundings.confinement = base::Confinement::Make(
      readable, {home, cache, "/dev/null", "/dev/zero"});
  if (!command.surroundings.confinement)
    throw base::Error(CannotConfine("the kernel does not offer Landlock"));
  return command;
}

}  // namespace screenproof::device
