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
// Beside the archive.
constexpr const char* kListSuffix = ".txt";
constexpr const char* kTriedSuffix = ".tried";

// Its arguments are the archive, the JVM and the class path. One of each
// machine's archives stays.
constexpr const char* kMakeArchive = R"(
timeout 40 "$1" -Xshare:dump -XX:+UseSerialGC -Xmx1200m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote \
  -XX:SharedClassListFile="$0.txt" -XX:SharedArchiveFile="$0.$$" -cp "$2" >/dev/null && mv -f "$0.$$" "$0"
rm -f "$0.$$"
find . -name '*.jsa*' ! -name "${0##*/}*" -mmin +60 -delete)";

void KeepClassList(const base::Path& noted, const base::Path& kept) {
  // A device that has drawn no app has loaded fewer.
  constexpr size_t kLeastClasses = 6000;
  const std::string text = base::ReadFile(noted, 64 * base::kMiB);
  // A line with a source names a file, and is of the app's own classes.
  std::vector<std::string> lines;
  for (const std::string_view line : base::Lines(text)) {
    if (!base::Contains(line, " source:")) lines.emplace_back(line);
  }
  if (lines.size() < kLeastClasses) return;
  lines.pop_back();  // It may be cut short.
  base::WriteFile(kept, base::Join(lines, "\n") + "\n");
}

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
  // Another run is making it, or this JVM could not.
  if (std::filesystem::exists(archive.string() + kTriedSuffix, error))
    return {};
  base::WriteFile(
      home.string() + kOrderSuffix,
      base::Join({archive, java, base::Join(class_path, ":")}, "\n"));
  if (std::filesystem::exists(archive.string() + kListSuffix, error)) return {};
  return {"-XX:DumpLoadedClassList=" + (home / kClassList).string()};
}

void FinishClassArchive(const base::Path& home) {
  // It takes about ten seconds.
  constexpr std::chrono::seconds kLongest(45);
  const base::Path order = home.string() + kOrderSuffix;
  try {
    if (!std::filesystem::exists(order)) return;
    const std::string text = base::ReadFile(order, base::kMiB);
    std::filesystem::remove(order);
    const std::vector<std::string_view> words = base::Lines(text);
    const std::string archive(words.at(0));
    if (std::filesystem::exists(home / kClassList))
      return KeepClassList(home / kClassList, archive + kListSuffix);
    if (std::filesystem::exists(archive + kTriedSuffix)) return;
    base::WriteFile(archive + kTriedSuffix, "");
    fmt::print(stderr,
               "Saving hosted Android's classes, so that later runs start "
               "sooner. This happens once.\n");
    base::AwaitExit(base::StartDetached(
                        {"/bin/sh", "-c", kMakeArchive, archive,
                         std::string(words.at(1)), std::string(words.at(2))},
                        base::Path(archive).parent_path() / "log"),
                    base::Deadline(kLongest));
  } catch (const std::exception&) {
    // A full or read-only cache only costs time.
  }
}

}  // namespace screenproof::device
