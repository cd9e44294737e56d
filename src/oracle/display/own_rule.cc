#include "oracle/display/own_rule.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace screenproof::oracle {

namespace {

class SceneDisplay : public Display {
 public:
  SceneDisplay(const OwnRule& rule, const Scene& scene)
      : rule_(rule), scene_(scene), screen_(scene.Shared()) {
    for (const ui::Node* const node : scene.marks.nodes())
      widgets_.emplace_back(screen_, node->index);
  }

  const std::vector<Widget>& widgets() const override { return widgets_; }

  std::vector<Widget> FindAll(const Selector& selector) const override {
    return ui::WidgetsOf(screen_, selector.query());
  }

  std::string UntypedText(const Widget& widget) const override {
    // A letter or two are found in any text.
    constexpr size_t kShortestTyped = 3;
    std::string text = widget.text();
    for (const std::string& typed : scene_.context.typed) {
      if (typed.size() >= kShortestTyped)
        text = base::ReplaceAll(text, typed, "");
    }
    return text;
  }

  Rect window() const override { return screen_->Window(); }
  int Dp(int dp) const override { return screen_->Dp(dp); }

  Pixel PixelAt(int x, int y) const override {
    if (!screen_->image.bounds().Contains(x, y)) return {};
    const uint8_t* const pixel = screen_->image.at(x, y);
    return {pixel[0], pixel[1], pixel[2]};
  }

  void Error(const Widget& widget, const std::string& evidence) override {
    Report(ui::Finding::Severity::kError, widget, evidence);
  }
  void Warning(const Widget& widget, const std::string& evidence) override {
    Report(ui::Finding::Severity::kWarning, widget, evidence);
  }
  void Doubt(const Widget& widget, const std::string& evidence) override {
    Report(ui::Finding::Severity::kDoubt, widget, evidence);
  }

  std::vector<ui::Finding> TakeFindings() { return std::move(findings_); }

 private:
  void Report(ui::Finding::Severity severity, const Widget& widget,
              const std::string& evidence) {
    const int index = widget.IndexIn(*screen_);
    if (index < 0)
      throw base::Error("The rule " + rule_.type +
                        " has reported a widget of another screen. Take "
                        "widgets from the Display that it is given.");
    findings_.push_back(
        {.type = rule_.type,
         .severity = severity,
         .bounds = widget.bounds(),
         .nodes = {index},
         .evidence = widget.ToString() + " " + base::Clean(evidence),
         .explanation = rule_.explanation,
         .stands_alone = true});
  }

  const OwnRule& rule_;
  const Scene& scene_;
  ui::ScreenPtr screen_;
  std::vector<Widget> widgets_;
  std::vector<ui::Finding> findings_;
};

}  // namespace

std::vector<ui::Finding> RunOwnRule(const OwnRule& rule, const Scene& scene) {
  SceneDisplay display(rule, scene);
  rule.run(display);
  return display.TakeFindings();
}

}  // namespace screenproof::oracle
