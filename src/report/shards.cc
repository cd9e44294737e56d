#include "report/shards.h"

#include <fmt/core.h>

#include <regex>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "report/report.h"

namespace screenproof::report {

namespace {

constexpr const char* kEndFile = "shard";
constexpr const char* kGateExtension = ".gate";

Shard ParseShard(const std::string& text) {
  static const std::regex form(R"(([1-9]\d{0,3})/([1-9]\d{0,3}))");
  constexpr size_t kLongest = 20;
  const std::string start = text.substr(0, kLongest);
  std::smatch parts;
  if (!std::regex_match(start, parts, form) ||
      std::stoi(parts[1]) > std::stoi(parts[2]))
    throw base::Error(
        fmt::format("SCREENPROOF_SHARD is {}. Set it to a shard's number and "
                    "the count of shards, such as 2/4.",
                    base::Quote(text)));
  return {std::stoi(parts[1]), std::stoi(parts[2])};
}

}  // namespace

std::optional<Shard> Shard::OfThisRun() {
  const std::string text = base::Environment("SCREENPROOF_SHARD");
  return text.empty() ? std::nullopt : std::optional(ParseShard(text));
}

Shard Shard::Load(const base::Path& folder) {
  const base::Path records = folder / Report::kRecords;
  if (!std::filesystem::exists(records / kEndFile))
    throw base::Error(
        fmt::format("{} is not the output of a shard that ran to its end. Run "
                    "ctest with SCREENPROOF_SHARD set, and copy the whole "
                    "folder with its hidden files.",
                    folder.string()));
  Shard shard = ParseShard(base::ReadFile(records / kEndFile, base::kMiB));
  for (const std::filesystem::directory_entry& entry :
       std::filesystem::directory_iterator(records)) {
    if (entry.path().extension() != kGateExtension) continue;
    const std::string tests = base::ReadFile(entry.path(), 16 * base::kMiB);
    for (const std::string_view test : base::Lines(tests))
      shard.gate.emplace_back(test);
  }
  return shard;
}

void NoteGate(const base::Path& records,
              const std::vector<std::string>& tests) {
  const std::string text = base::Join(tests, "\n");
  base::WriteFile(records / (base::Sha256(text) + kGateExtension), text);
}

void NoteEnd(const base::Path& records, const Shard& shard) {
  base::WriteFile(records / kEndFile,
                  fmt::format("{}/{}", shard.number, shard.count));
}

}  // namespace screenproof::report
