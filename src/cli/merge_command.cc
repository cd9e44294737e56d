#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "cli/commands.h"
#include "report/report.h"
#include "report/shards.h"

namespace screenproof::cli {

int Merge(const std::vector<std::string>& folders, const std::string& output) {
  namespace fs = std::filesystem;
  std::map<int, report::Shard> shards;
  for (const std::string& folder : folders) {
    const report::Shard shard = report::Shard::Load(folder);
    if (fs::exists(output) && fs::equivalent(folder, output))
      throw base::Error(fmt::format(
          "{} is one of the shards. Give --output another folder.", output));
    if ((!shards.empty() && shards.begin()->second.count != shard.count) ||
        !shards.emplace(shard.number, shard).second)
      throw base::Error(
          fmt::format("{} is shard {}/{}, which does not go with the others. "
                      "Give each shard of one run once.",
                      folder, shard.number, shard.count));
  }
  const report::Report report(output, base::CurrentRun());
  report.Absorb({folders.begin(), folders.end()});
  std::vector<std::string> problems;
  for (int number = 1; number <= shards.begin()->second.count; ++number) {
    if (!shards.contains(number))
      problems.push_back(
          fmt::format("shard {} is missing, so its tests have not run. Give "
                      "its output folder too",
                      number));
  }
  // Each shard has the whole list.
  if (problems.empty())
    problems = AbsenteesOf(report, shards.begin()->second.gate);
  if (!problems.empty()) RecordGateProblems(report, problems);
  return Report(output, false);
}

}  // namespace screenproof::cli
