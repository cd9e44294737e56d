#include "device/adb/snapshot.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"

namespace screenproof::device {

std::optional<std::string> Snapshot::ListData() const {
  const ShellResult listing =
      adb_.Run(fmt::format("run-as {} ls -A", package_));
  if (listing.status != 0) return std::nullopt;
  std::string names;
  for (const std::string_view name : base::Lines(listing.out)) {
    // These three are the system's.
    if (!name.empty() && name != "cache" && name != "code_cache" &&
        name != "lib")
      names += " " + base::ShellQuote(fmt::format("./{}", name));
  }
  return names;
}

bool Snapshot::IsPossible() {
  if (!possible_) possible_ = ListData().has_value();
  return *possible_;
}

bool Snapshot::Save() {
  Drop();
  const std::optional<std::string> names = ListData();
  if (names && names->empty()) {
    archive_ = "";
  } else if (names) {
    try {
      ShellResult tar =
          adb_.Run(fmt::format("run-as {} tar -cf -{}", package_, *names));
      if (tar.status == 0 && !tar.out.empty()) archive_ = std::move(tar.out);
    } catch (const base::Error&) {
      // It is too large. If the device is gone, the next command tells.
    }
  }
  possible_ = archive_.has_value();
  return *possible_;
}

bool Snapshot::Restore() {
  if (!archive_) return false;
  const std::optional<std::string> names = ListData();
  const bool emptied =
      names &&
      (names->empty() ||
       adb_.Run(fmt::format("run-as {} rm -rf{}", package_, *names)).status ==
           0);
  // With -o, the files are the app's whatever the archive says.
  possible_ =
      emptied &&
      (archive_->empty() ||
       adb_.Feed(fmt::format("run-as {} tar -xof -", package_), *archive_)
               .status == 0);
  return *possible_;
}

}  // namespace screenproof::device
