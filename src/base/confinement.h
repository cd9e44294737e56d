// Keeps a program and its children from the machine's files, with Landlock.
// That needs no privilege and no namespace, and so works in a default container
// too.

#ifndef SCREENPROOF_BASE_CONFINEMENT_H_
#define SCREENPROOF_BASE_CONFINEMENT_H_

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace screenproof::base {

class Confinement {
 public:
  // Paths that do not exist are left out. Nothing if the kernel has no
  // Landlock.
  static std::optional<Confinement> Make(const std::vector<Path>& readable,
                                         const std::vector<Path>& writable);

  // For the child of a fork. It also lets the process read its own part of
  // /proc, for as long as it keeps `own_folder` open.
  bool Enter(int own_folder) const;

 private:
  explicit Confinement(Descriptor rules) : rules_(std::move(rules)) {}

  Descriptor rules_;
};

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_CONFINEMENT_H_
