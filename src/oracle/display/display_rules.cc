#include "oracle/display/display_rules.h"

#include <algorithm>

namespace screenproof::oracle {

// Each is in a file of this folder.
std::vector<ui::Finding> FindNullText(const Scene& scene);
std::vector<ui::Finding> FindRawText(const Scene& scene);
std::vector<ui::Finding> FindUnreadableText(const Scene& scene);
std::vector<ui::Finding> FindBarOverlap(const Scene& scene);
std::vector<ui::Finding> FindTextOverlap(const Scene& scene);
std::vector<ui::Finding> FindOcclusion(const Scene& scene);
std::vector<ui::Finding> FindTruncation(const Scene& scene);
std::vector<ui::Finding> FindMissingImages(const Scene& scene);
std::vector<ui::Finding> FindLostControls(const Scene& scene);
std::vector<ui::Finding> FindUnderHinge(const Scene& scene);
std::vector<ui::Finding> FindPageMisfits(const Scene& scene);

const std::vector<DisplayRule>& DisplayRules() {
  static const auto* const rules = new std::vector<DisplayRule>{
      {&FindNullText, {"null_display"}, /*needs_pixels=*/false},
      {&FindRawText, {"raw_text"}, /*needs_pixels=*/false},
      {&FindUnreadableText, {"unreadable_text"}},
      {&FindBarOverlap, {"nav_bar_overlap"}},
      {&FindTextOverlap, {"text_overlap"}},
      {&FindOcclusion, {"widget_occlusion"}},
      {&FindTruncation, {"text_truncation"}},
      {&FindMissingImages, {"missing_image"}},
      {&FindLostControls,
       {"split_mismatch", "fold_mismatch", "layout_mismatch"}},
      {&FindUnderHinge, {"fold_mismatch"}},
      {&FindPageMisfits, {"page_overflow", "broken_word"}},
  };
  return *rules;
}

std::vector<std::string_view> DisplayTypes() {
  std::vector<std::string_view> types;
  for (const DisplayRule& rule : DisplayRules()) {
    for (const std::string_view type : rule.types) {
      if (std::ranges::count(types, type) == 0) types.push_back(type);
    }
  }
  types.insert(types.end(), {"state_loss", "crash"});
  return types;
}

}  // namespace screenproof::oracle
