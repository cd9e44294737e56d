// Reads what a run left in its output folder, wherever that was copied to.

#ifndef SCREENPROOF_CLI_OUTPUT_FOLDER_H_
#define SCREENPROOF_CLI_OUTPUT_FOLDER_H_

#include <string>
#include <utility>
#include <vector>

#include "base/files.h"
#include "ui/baseline.h"

namespace screenproof::cli {

struct OutputFolder {
  // Throws Error if it is no output folder, or holds a damaged file.
  explicit OutputFolder(const base::Path& folder);

  // Each with the folder that its pictures are in.
  std::vector<std::pair<base::Path, ui::Sightings>> sightings;
  std::vector<base::Path> flows;
};

}  // namespace screenproof::cli

#endif  // SCREENPROOF_CLI_OUTPUT_FOLDER_H_
