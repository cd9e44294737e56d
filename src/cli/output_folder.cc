#include "cli/output_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

namespace screenproof::cli {

namespace fs = std::filesystem;

OutputFolder::OutputFolder(const base::Path& folder) {
  constexpr size_t kMostFiles = 200'000;
  std::vector<base::Path> files;
  std::error_code error;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder, error)) {
    if (!entry.is_symlink() && entry.is_regular_file())
      files.push_back(entry.path());
    if (files.size() > kMostFiles)
      throw base::Error(fmt::format(
          "{} holds more than {} files. Give the output folder itself.",
          folder.string(), kMostFiles));
  }
  std::ranges::sort(files);
  if (std::ranges::count(files, "junit.xml", &base::Path::filename) == 0)
    throw base::Error(fmt::format(
        "{} holds no junit.xml, so it is not a run's output folder. Download "
        "the whole folder, and unpack it.",
        folder.string()));
  for (const base::Path& file : files) {
    if (file.parent_path().parent_path().filename() != "pictures") continue;
    if (file.filename() == ui::Sightings::kFileName)
      sightings.emplace_back(file.parent_path(), ui::Sightings::Load(file));
    if (file.string().ends_with(".flow.json")) flows.push_back(file);
  }
}

}  // namespace screenproof::cli
