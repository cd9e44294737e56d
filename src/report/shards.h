// A shard is the part of a suite that one of several machines runs.

#ifndef SCREENPROOF_REPORT_SHARDS_H_
#define SCREENPROOF_REPORT_SHARDS_H_

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace screenproof::report {

struct Shard {
  // From 1 to `count`.
  int number = 1;
  int count = 1;
  // The tests that the gates want from all shards together.
  std::vector<std::string> gate = {};

  // From SCREENPROOF_SHARD, such as "2/4". Throws Error for another form.
  static std::optional<Shard> OfThisRun();
  // Throws Error unless the folder is the output of a shard that has ended.
  static Shard Load(const base::Path& folder);
};

// Notes among a run's records what a gate wants, and that the shard has ended.
void NoteGate(const base::Path& records, const std::vector<std::string>& tests);
void NoteEnd(const base::Path& records, const Shard& shard);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_SHARDS_H_
