#include "device/class_archive.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/process.h"
#include "base/text.h"

namespace screenproof::device {

namespace {

// In the device's home, and outside it, where the app cannot write.
constexpr const char* kClassList = "tmp/classes.txt";
constexpr const char* kOrderSuffix = ".archive";

// Its arguments are the archive, the JVM and the class path. One of each
// machine's archives stays.
constexpr const char* kMakeArchive = R"(
nice "$1" -Xshare:dump -XX:+UseSerialGC -Xmx1200m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote \
  -XX:SharedClassListFile="$0.txt" -XX:SharedArchiveFile="$0.$$" -cp "$2" >/dev/null && mv -f "$0.$$" "$0"
rm -f "$0.$$"
find . -name '*.jsa*' ! -name "${0##*/}*" -mmin +60 -delete)";

}  // namespace

std::vector<std::string> ClassArchiveOptions(
    const base::Path& folder, const base::Path& java,
    const std::vector<base::Path>& jars, const base::Path& home) {
  std::vector<std::string> class_path(jars.begin(), jars.end());
  std::vector<base::Path> parts = jars;
  parts.push_back(java.parent_path().parent_path() / "lib" / "modules");
  std::string identity;
  std::error_code error;
  for (const base::Path& part : parts)
    identity += fmt::format("{} {}\n", part.string(),
                            std::filesystem::last_write_time(part, error)
                                .time_since_epoch()
                                .count());
  constexpr size_t kDigits = 16;
  const base::Path archive =
      folder / (base::Sha256(identity).substr(0, kDigits) + ".jsa");
  if (std::filesystem::exists(archive, error))
    return {"-XX:SharedArchiveFile=" + archive.string()};
  // With its list there, it is being made, or this JVM could not make it.
  if (std::filesystem::exists(archive.string() + ".txt", error)) return {};
  base::WriteFile(
      home.string() + kOrderSuffix,
      base::Join({archive, java, base::Join(class_path, ":")}, "\n"));
  return {"-XX:DumpLoadedClassList=" + (home / kClassList).string()};
}

void MakeClassArchive(const base::Path& home) {
  // A device that has drawn no app has loaded fewer.
  constexpr size_t kLeastClasses = 6000;
  const base::Path order = home.string() + kOrderSuffix;
  try {
    if (!std::filesystem::exists(order)) return;
    const std::string text = base::ReadFile(order, base::kMiB);
    std::filesystem::remove(order);
    const std::vector<std::string_view> words = base::Lines(text);
    const std::string noted =
        base::ReadFile(home / kClassList, 64 * base::kMiB);
    // A line with a source names a file, and is of the app's own classes.
    std::vector<std::string> lines;
    for (const std::string_view line : base::Lines(noted)) {
      if (!base::Contains(line, " source:")) lines.emplace_back(line);
    }
    const base::Path archive = words.at(0);
    if (lines.size() < kLeastClasses ||
        std::filesystem::exists(archive.string() + ".txt"))
      return;
    lines.pop_back();  // It may be cut short.
    base::WriteFile(archive.string() + ".txt", base::Join(lines, "\n") + "\n");
    base::StartDetached({"/bin/sh", "-c", kMakeArchive, archive,
                         std::string(words.at(1)), std::string(words.at(2))},
                        archive.parent_path() / "log");
  } catch (const std::exception&) {
    // A full or read-only cache only costs time.
  }
}

}  // namespace screenproof::device
