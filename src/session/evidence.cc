#include "session/evidence.h"

#include <fmt/core.h>

#include "base/text.h"

namespace screenproof::session {

std::string Evidence::Save(const std::string& name,
                           const std::vector<ui::Panel>& panels,
                           bool shows_problem) {
  const ui::Image image = ui::DrawPanels(panels);
  if (image.empty()) return "(the device gave no screenshot)";
  const base::Path path =
      folder_ / fmt::format("{:02}-{}.png", pictures_.size() + 1,
                            base::FileNameFor(name));
  base::WriteFile(path, image.EncodePng());
  pictures_.push_back({path, shows_problem});
  return path.string();
}

}  // namespace screenproof::session
