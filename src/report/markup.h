// Text and pictures as parts of a page.

#ifndef SCREENPROOF_REPORT_MARKUP_H_
#define SCREENPROOF_REPORT_MARKUP_H_

#include <string>
#include <string_view>

#include "session/evidence.h"

namespace screenproof::report {

// Text that stays text, in an element and in a quoted attribute.
std::string Escape(std::string_view text);

// An <img> that carries its pixels.
std::string ImageTag(const ui::Image& image, std::string_view alternative);

// A step's screen with its widget outlined: the screenshot, or where the step
// took none, a drawing of the widgets.
std::string FrameOf(const ui::Screen& screen, const Rect& touched,
                    const std::string& caption);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_MARKUP_H_
