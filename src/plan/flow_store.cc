#include "plan/flow_store.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"

namespace screenproof::plan {
namespace {

// Two names that differ only in what a file's name cannot hold stay apart.
std::string NameFor(const std::string& text) {
  const std::string name = base::FileNameFor(text);
  return name == base::ReplaceAll(text, " ", "_")
             ? name
             : name + "-" + base::Sha256(text).substr(0, 6);
}

}  // namespace

FlowMode FlowModeFromEnvironment() {
  const std::string name = base::Setting("SCREENPROOF_FLOW_MODE", "heal");
  if (name == "heal") return FlowMode::kHeal;
  if (name == "update") return FlowMode::kUpdate;
  if (name == "strict") return FlowMode::kStrict;
  if (name == "off") return FlowMode::kOff;
  throw base::Error(fmt::format(
      "SCREENPROOF_FLOW_MODE is {}. Set it to heal, update, strict or off.",
      base::Quote(name)));
}

base::Path FolderOf(const Flow& flow) {
  return base::Path(NameFor(flow.app)) / NameFor(flow.test);
}

base::Path FlowStore::NextFile(const Flow& key) {
  std::string name = key.assertion + "-" + NameFor(key.noun);
  if (!key.list.empty()) name += "-in-" + base::Sha256(key.list).substr(0, 6);
  base::Path file = folder_ / FolderOf(key) / name;
  const int use = ++uses_[file];
  return file += use == 1 ? ".flow.json" : fmt::format(".{}.flow.json", use);
}

std::optional<Flow> LoadFlow(const base::Path& file) {
  std::error_code unreadable;
  if (!std::filesystem::exists(file, unreadable) && !unreadable)
    return std::nullopt;
  const std::string text = base::ReadFile(file, 16 * base::kMiB);
  try {
    return Flow::FromJson(text);
  } catch (const base::Error& error) {
    throw base::Error(
        fmt::format("The flow {} cannot be read: {}. Correct it, or delete it "
                    "to plan again.",
                    file.string(), error.what()));
  }
}

}  // namespace screenproof::plan
