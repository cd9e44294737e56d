// A display rule of your own.

#ifndef SCREENPROOF_OWN_RULE_H_
#define SCREENPROOF_OWN_RULE_H_

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "screenproof/rect.h"
#include "screenproof/screen.h"
#include "screenproof/selector.h"

namespace screenproof {

struct Pixel {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;
};

// One screen in one posture, as a rule is given it.
class Display {
 public:
  virtual ~Display() = default;

  // The texts, images and controls, in reading order.
  virtual const std::vector<Widget>& widgets() const = 0;
  virtual std::vector<Widget> FindAll(const Selector& selector) const = 0;
  // A widget's text, without what the test has typed.
  virtual std::string UntypedText(const Widget& widget) const = 0;

  virtual Rect window() const = 0;
  // The pixels in a length of so many dp.
  virtual int Dp(int dp) const = 0;
  // In the coordinates of a widget's bounds. Black outside the screenshot.
  virtual Pixel PixelAt(int x, int y) const = 0;

  // Each reports a finding about a widget of this screen. `evidence` goes on
  // from the widget's name, such as "is 30 dp high". Only an error fails the
  // test. A doubt is a warning, unless a vision model settles it.
  virtual void Error(const Widget& widget, const std::string& evidence) = 0;
  virtual void Warning(const Widget& widget, const std::string& evidence) = 0;
  virtual void Doubt(const Widget& widget, const std::string& evidence) = 0;
};

// An option of the display check, which runs the rule beside its own. `name` is
// the type of its findings, in small letters and underscores, and `why` tells a
// reader what such a finding means.
//
//   const OwnRule small_targets(
//       "small_target", "A finger needs 48 dp.", [](Display& display) {
//         for (const Widget& widget : display.widgets()) {
//           if (widget.clickable() && widget.bounds().width() < display.Dp(48))
//             display.Error(widget, "is narrower than 48 dp");
//         }
//       });
//   EXPECT_NO_DISPLAY_DEFECT(app(), SplitScreen(), small_targets);
struct OwnRule {
  OwnRule(std::string name, std::string why, std::function<void(Display&)> rule)
      : type(std::move(name)),
        explanation(std::move(why)),
        run(std::move(rule)) {}
  std::string type;
  std::string explanation;
  std::function<void(Display&)> run;
};

}  // namespace screenproof

#endif  // SCREENPROOF_OWN_RULE_H_
