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
      folder_ / fmt::format("{}{:02}-{}.png", prefix_, pictures_.size() + 1,
                            base::FileNameFor(base::Mask(name)));
  base::WriteFile(path, image.EncodePng());
  // A gate has hundreds of pictures without a problem.
  constexpr int kSideOfOthers = 720;
  pictures_.push_back(
      {path, shows_problem, base::Mask(name),
       (shows_problem ? image : ui::DrawPanels(panels, kSideOfOthers))
           .EncodeJpeg()});
  return path.string();
}

std::vector<base::Path> Evidence::Attachments() const {
  std::vector<base::Path> paths;
  for (const bool problem : {true, false}) {
    for (const Picture& picture : pictures_) {
      if (picture.shows_problem == problem) paths.push_back(picture.path);
    }
  }
  return paths;
}

}  // namespace screenproof::session
