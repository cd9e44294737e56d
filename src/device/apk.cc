#include "device/apk.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/bytes.h"

namespace screenproof::device {
namespace {

constexpr size_t kLargestApk = 1024 * base::kMiB;
constexpr size_t kLargestManifest = 4 * base::kMiB;

// Chunk types of ResourceTypes.h.
constexpr size_t kXml = 0x0003;
constexpr size_t kStringPool = 0x0001;
constexpr size_t kStartElement = 0x0102;

constexpr size_t kLongestName = 1000;

// An attribute of <manifest> that has no namespace, or an empty string.
std::string AttributeOf(std::string_view manifest, std::string_view name) {
  constexpr size_t kChunkHeader = 8;
  if (NumberAt(manifest, 0, 2) != kXml) return "";
  std::string_view pool;
  for (size_t at = kChunkHeader; at + kChunkHeader <= manifest.size();) {
    const std::string_view chunk = manifest.substr(
        at, std::max(kChunkHeader, NumberAt(manifest, at + 4, 4)));
    at += chunk.size();
    if (NumberAt(chunk, 0, 2) == kStringPool) pool = chunk;
    if (NumberAt(chunk, 0, 2) != kStartElement) continue;
    // The first element is <manifest>.
    const size_t element = NumberAt(chunk, 2, 2);
    for (size_t i = 0; i < NumberAt(chunk, element + 12, 2); ++i) {
      const size_t attribute = element + NumberAt(chunk, element + 8, 2) +
                               i * NumberAt(chunk, element + 10, 2);
      if (PoolString(pool, NumberAt(chunk, attribute + 4, 4), kLongestName) ==
          name)
        return PoolString(pool, NumberAt(chunk, attribute + 16, 4),
                          kLongestName);
    }
    break;
  }
  return "";
}

std::optional<std::string> ManifestOf(const base::Path& apk) {
  return ReadEntry(apk, "AndroidManifest.xml", kLargestManifest);
}

bool IsSplit(const base::Path& apk) {
  return !AttributeOf(ManifestOf(apk).value_or(""), "split").empty();
}

Apk ReadOne(const base::Path& path) {
  const std::string package = PackageOf(path);
  if (!package.empty())
    return {base::ReadFile(path, kLargestApk), package, path};
  if (!ReadEntry(path, "toc.pb", 1).value_or("").empty())
    throw base::Error(fmt::format(
        "{} is a set of APKs for many devices. Run `bundletool extract-apks` "
        "for yours, and name the folder that it writes.",
        path.string()));
  throw base::Error(fmt::format(
      "{} is not an APK: it {}. Use the .apk that `gradlew assembleDebug` "
      "writes, not a bundle or a part of a download.",
      path.string(),
      ManifestOf(path) ? "has no readable AndroidManifest.xml"
                       : "is not a zip archive"));
}

Apk ReadFolder(const base::Path& folder) {
  std::vector<base::Path> bases;
  std::set<base::Path> splits;
  uintmax_t size = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (base::Fold(file.path().extension().string()) != ".apk" ||
        !file.is_regular_file())
      continue;
    size += file.file_size();
    if (IsSplit(file.path())) {
      splits.insert(file.path());
    } else {
      bases.push_back(file.path());
    }
  }
  if (bases.size() != 1 || size > kLargestApk)
    throw base::Error(fmt::format(
        "The folder {} holds {} base APKs and {} splits, {} MiB in all. Name "
        "one APK, or a "
        "folder with one base APK and its splits, of at most 1 GiB.",
        folder.string(), bases.size(), splits.size(), size / base::kMiB));
  Apk apk = ReadOne(bases.front());
  for (const base::Path& path : splits) {
    Apk split = ReadOne(path);
    if (split.package != apk.package)
      throw base::Error(fmt::format(
          "{} is a part of {}, not of {}. Move it out of the folder.",
          path.string(), split.package, apk.package));
    apk.splits.push_back(std::move(split.bytes));
  }
  return apk;
}

}  // namespace

std::string PoolString(std::string_view pool, size_t index, size_t most_bytes) {
  constexpr size_t kUtf8Flag = 0x100;
  if (index >= NumberAt(pool, 8, 4)) return "";
  size_t at = NumberAt(pool, 20, 4) +
              NumberAt(pool, NumberAt(pool, 2, 2) + 4 * index, 4);
  const bool utf8 = (NumberAt(pool, 16, 4) & kUtf8Flag) != 0;
  const size_t unit = utf8 ? 1 : 2;
  // A length is one unit, or two if the first has its top bit set.
  const auto take_length = [&] {
    const size_t top = size_t{1} << (8 * unit - 1);
    const size_t first = NumberAt(pool, at, unit);
    at += first < top ? unit : 2 * unit;
    return first < top
               ? first
               : (first - top) << (8 * unit) | NumberAt(pool, at - unit, unit);
  };
  if (utf8) take_length();  // In characters; that in bytes follows.
  const size_t length = std::min(take_length() * unit, most_bytes);
  const std::string_view bytes = pool.substr(std::min(at, pool.size()), length);
  return utf8 ? std::string(bytes) : base::FromUtf16(bytes);
}

std::optional<std::string> ReadEntry(const base::Path& apk,
                                     const std::string& name, size_t limit) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(apk.c_str(), ZIP_RDONLY, nullptr), &zip_discard);
  if (zip == nullptr) return std::nullopt;
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen(zip.get(), name.c_str(), 0), &zip_fclose);
  zip_stat_t facts;
  if (file == nullptr || zip_stat(zip.get(), name.c_str(), 0, &facts) != 0)
    return "";
  std::string bytes(std::min<size_t>(facts.size, limit), '\0');
  bytes.resize(static_cast<size_t>(std::max(
      zip_int64_t{0}, zip_fread(file.get(), bytes.data(), bytes.size()))));
  return bytes;
}

std::string PackageInManifest(std::string_view manifest) {
  const std::string package = AttributeOf(manifest, "package");
  return IsPackageName(package) ? package : "";
}

std::string PackageOf(const base::Path& apk) {
  return PackageInManifest(ManifestOf(apk).value_or(""));
}

std::string VersionOf(const base::Path& apk) {
  return AttributeOf(ManifestOf(apk).value_or(""), "versionName");
}

bool IsPackageName(std::string_view text) {
  const auto allowed = [](unsigned char c) {
    return c < 128 && (std::isalnum(c) != 0 || c == '_' || c == '.');
  };
  return text.find('.') != std::string_view::npos &&
         std::isalpha(static_cast<unsigned char>(text.front())) != 0 &&
         std::ranges::all_of(text, allowed);
}

bool AsksForInternet(const base::Path& apk) {
  // The manifest's strings are in the pool that follows its header.
  constexpr size_t kHeaderSize = 8;
  const std::string manifest = ManifestOf(apk).value_or("");
  if (manifest.size() < kHeaderSize) return true;
  const std::string_view pool = std::string_view{manifest}.substr(kHeaderSize);
  const size_t count = std::min(NumberAt(pool, 8, 4), pool.size() / 4);
  for (size_t i = 0; i < count; ++i) {
    if (PoolString(pool, i, 4 * kInternetPermission.size()) ==
        kInternetPermission)
      return true;
  }
  return false;
}

Apk ReadApk(const base::Path& path) {
  if (std::filesystem::is_directory(path)) return ReadFolder(path);
  if (!std::filesystem::is_regular_file(path)) {
    throw base::Error(
        fmt::format("There is no APK at {}. Build the app, or correct APP in "
                    "CMake or SCREENPROOF_APP.",
                    std::filesystem::absolute(path).string()));
  }
  if (IsSplit(path))
    throw base::Error(fmt::format(
        "{} is one part of a split app. For hosted Android, build a universal "
        "APK (`bundletool build-apks --mode=universal`). For a phone, name the "
        "folder that holds all parts.",
        path.string()));
  return ReadOne(path);
}

}  // namespace screenproof::device
