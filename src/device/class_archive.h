// A class-data archive holds the framework's classes as the JVM has parsed
// them, so that a device starts sooner. The first run on a machine notes which
// classes it loads, and the second makes the archive from that list as it ends.
// So a machine that keeps no cache never pays for one. A JVM ignores an archive
// that does not fit.

#ifndef SCREENPROOF_DEVICE_CLASS_ARCHIVE_H_
#define SCREENPROOF_DEVICE_CLASS_ARCHIVE_H_

#include <string>
#include <vector>

#include "base/files.h"

namespace screenproof::device {

// The JVM's options for a device. `folder` is in the cache.
std::vector<std::string> ClassArchiveOptions(
    const base::Path& folder, const base::Path& java,
    const std::vector<base::Path>& jars, const base::Path& home);

// Keeps the list or makes the archive, whichever is due now that the device in
// `home` has stopped.
void FinishClassArchive(const base::Path& home);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_CLASS_ARCHIVE_H_
