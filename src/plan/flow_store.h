// Where flows are kept.

#ifndef SCREENPROOF_PLAN_FLOW_STORE_H_
#define SCREENPROOF_PLAN_FLOW_STORE_H_

#include <map>
#include <optional>
#include <string>

#include "base/files.h"
#include "plan/flow.h"

namespace screenproof::plan {

enum class FlowMode {
  // Replays what is saved and plans the rest.
  kHeal,
  // The same, and saves what it finds.
  kUpdate,
  // Only replays.
  kStrict,
  // Only plans.
  kOff,
};

// Throws Error for a wrong SCREENPROOF_FLOW_MODE.
FlowMode FlowModeFromEnvironment();

// One test's share of the folder of flows.
class FlowStore {
 public:
  FlowStore(base::Path folder, std::string test)
      : folder_(std::move(folder)), test_(std::move(test)) {}

  const std::string& test() const { return test_; }

  // The file for the test's next assertion with this key. An assertion that is
  // repeated in a test may start elsewhere, so each has its own.
  base::Path NextFile(const Flow& key);

 private:
  base::Path folder_;
  std::string test_;
  std::map<base::Path, int> uses_;
};

// Where in the folder of flows this one belongs.
base::Path FolderOf(const Flow& flow);

// Nothing if there is no such file. Throws Error if it is damaged.
std::optional<Flow> LoadFlow(const base::Path& file);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_FLOW_STORE_H_
