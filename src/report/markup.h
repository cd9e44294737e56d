// Text and pictures as parts of a page.

#ifndef SCREENPROOF_REPORT_MARKUP_H_
#define SCREENPROOF_REPORT_MARKUP_H_

#include <string>
#include <string_view>

namespace screenproof::report {

// Text that stays text, in an element and in a quoted attribute.
std::string Escape(std::string_view text);

// Text with its line breaks, or nothing if it is empty.
std::string Block(std::string_view text);

// A command, which the keyboard reaches and one click selects.
std::string Command(std::string_view text);

// `html` under a title that opens it, or nothing if it is empty.
std::string Folded(std::string_view title, std::string_view html,
                   bool is_open = false);

// A picture that carries its pixels, and that a click or the Enter key
// enlarges.
std::string Zoomable(std::string_view jpeg, std::string_view title);

// The same markup with a remark in place of each picture.
std::string WithoutPictures(std::string_view html);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_MARKUP_H_
