// The part of Session that captures screens and waits for them.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "session/gestures.h"
#include "session/session.h"
#include "ui/web.h"

namespace screenproof::session {
namespace {

using Kind = ui::Action::Kind;
using base::Millis;

constexpr int kMostScrolls = 60;
// Less than it takes to read a page, so a new reading would be no newer.
constexpr Millis kFreshTime(10);
constexpr const char* kMask = "••••••";

const ui::Node* WithIdEnding(const ui::Screen& screen,
                             std::initializer_list<std::string_view> endings) {
  for (const std::string_view ending : endings) {
    for (const ui::Node& node : screen.nodes) {
      if (node.id.ends_with(ending)) return &node;
    }
  }
  return nullptr;
}

// A bar in a row shows how far that item is, and not that the app is busy.
std::ptrdiff_t CountProgress(const ui::Screen& screen) {
  return std::ranges::count_if(screen.nodes, [&](const ui::Node& node) {
    const bool in_row = screen.ScrollerOf(node) != nullptr &&
                        node.bounds.width() > 2 * node.bounds.height();
    return node.ShortClass() == "ProgressBar" && !node.bounds.empty() &&
           !in_row;
  });
}

}  // namespace

std::string Session::Layout(const ui::Screen& screen) {
  // Two stretches of a page may look alike.
  std::string layout =
      ui::IsWebPage(screen)
          ? ui::ToString(screen[0].layout.frame.value_or(Rect{}))
          : "";
  for (const ui::Node& node : screen.nodes) {
    const bool counts = std::ranges::any_of(
        node.text, [](char c) { return c >= '0' && c <= '9'; });
    layout += node.id + (counts ? std::to_string(node.bounds.top)
                                : node.text + ui::ToString(node.bounds));
  }
  return layout;
}

std::string Session::Mask(std::string text) const {
  for (const std::string& secret : secrets_)
    text = base::ReplaceAll(text, secret, kMask);
  return text;
}

ui::Screen Session::CaptureMasked(Detail detail) {
  ui::Screen screen =
      device_->Capture(always_pixels_ ? Detail::kWithPixels : detail);
  for (const ui::Query& query : forbidden_) {
    for (const ui::Node* const widget : query.FindAll(screen)) {
      // The items of a menu do not say that they take taps, so their list is
      // found.
      const ui::Node* control = widget;
      while (!control->clickable && control->parent >= 0 &&
             !screen.ParentOf(*control)->IsScroller())
        control = screen.ParentOf(*control);
      if (control->parent < 0) control = widget;
      for (int i = control->index; i < control->end; ++i)
        screen.nodes[static_cast<size_t>(i)].enabled = false;
    }
  }
  for (ui::Node& node : screen.nodes)
    node.constant = marks_constants_ && device_->IsConstant(node.text);
  if (secrets_.empty()) return screen;
  std::vector<Rect> hidden;
  for (ui::Node& node : screen.nodes) {
    for (std::string* const text :
         {&node.text, &node.description, &node.error}) {
      // A theme may show the secret in capitals.
      const bool holds =
          std::ranges::any_of(secrets_, [&](const std::string& secret) {
            return base::Contains(base::Fold(*text), base::Fold(secret));
          });
      if (!holds) continue;
      hidden.push_back(node.bounds);
      *text = Mask(*text) == *text ? kMask : Mask(*text);
    }
  }
  screen.toast = Mask(screen.toast);
  screen.image = ui::BlackOut(screen.image, hidden);
  return screen;
}

void Session::ThrowIfDied() {
  const std::optional<device::Incident> incident = device_->TakeIncident();
  if (!incident) return;
  evidence_->AddCrashLog(Mask(incident->log));
  const std::string summary = Mask(incident->summary);
  if (incident->kind == device::Incident::Kind::kHostLimit) {
    throw HostLimit(fmt::format(
        "Hosted Android cannot run this part of the app: {}. Run this test on "
        "an emulator or a phone (SCREENPROOF_DEVICE=attached).",
        summary));
  }
  if (incident->kind == device::Incident::Kind::kNotResponding)
    throw AppDied("the app stopped responding: " + summary);
  constexpr size_t kLinesShown = 10;
  const std::string log = Mask(incident->log);
  std::string message = "the app crashed: " + summary;
  const std::vector<std::string_view> lines = base::Lines(log);
  for (size_t i = 2; i < std::min(lines.size(), kLinesShown); ++i)
    message +=
        fmt::format("\n      {}", base::Shorten(base::Trim(lines[i]), 160));
  throw AppDied(message);
}

bool Session::DismissSystemDialog() {
  if (IsInApp()) return false;
  // The app's own crash or ANR has been reported by now, so this is another's.
  const ui::Node* const button = WithIdEnding(
      *screen_,
      {":id/permission_allow_foreground_only_button",
       ":id/permission_allow_button", ":id/permission_allow_all_button",
       ":id/permission_allow_one_time_button", ":id/continue_button",
       "android:id/aerr_wait", "android:id/aerr_close"});
  if (button == nullptr) return false;
  evidence_->Note(
      fmt::format("Answered {} to the system's {}", base::Quote(button->text),
                  base::Quote(screen_->LabelOf(screen_->RootOf(*button)))));
  device_->Touch(GestureFor({Kind::kTap, screen_, button->index, ""}));
  return true;
}

ui::ScreenPtr Session::Look(Detail detail) {
  constexpr int kMostDialogs = 8;
  int dialogs = 0;
  do {
    try {
      screen_ = std::make_shared<const ui::Screen>(CaptureMasked(detail));
    } catch (const base::Error&) {
      ThrowIfDied();
      throw;
    }
    ThrowIfDied();
  } while (DismissSystemDialog() && ++dialogs < kMostDialogs);
  RecordRemarks();
  fresh_ = base::Deadline(kFreshTime);
  return screen_;
}

void Session::LookUnlessFresh() {
  if (fresh_.passed() || !ui::IsWebPage(*screen_)) Look();
}

bool Session::IsInApp() const {
  return std::ranges::any_of(screen_->nodes, [this](const ui::Node& node) {
    return node.package == device_->package();
  });
}

bool Session::Await(Millis time, const Condition& condition) {
  constexpr Millis kPause(400);
  constexpr int kProgressFactor = 4;
  const base::Deadline real(time);
  const base::Deadline real_extended(time * kProgressFactor);
  for (Millis waited(0); !condition(screen_); waited += kPause) {
    // Virtual time is counted; on a device, captures take real time too.
    const bool extended = CountProgress(*screen_) > 0;
    const bool counted_out = waited >= time * (extended ? kProgressFactor : 1);
    if (counted_out || (!device_->has_virtual_time() && waited > kPause &&
                        (extended ? real_extended : real).passed()))
      return false;
    device_->Wait(kPause);
    Look();
  }
  return true;
}

bool Session::AwaitBackend(const ui::Screen& earlier) {
  const base::Deadline real(Millis(30'000));
  constexpr Millis kPause(400);
  constexpr int kMostPauses = 75;
  for (int i = 0; screen_->requests > earlier.requests ||
                  CountProgress(*screen_) > CountProgress(earlier);
       ++i) {
    if (i == kMostPauses || real.passed()) return false;
    Pause(kPause);
  }
  return true;
}

void Session::ScrollToTop() {
  for (int i = 0; i < kMostScrolls && screen_->ScrollsVertically(); ++i) {
    const ui::ScreenPtr before = screen_;
    Perform({Kind::kScrollUp, before, before->MainScroller()->index, ""});
    if (Layout(*screen_) != Layout(*before)) continue;
    log_.pop_back();
    return;
  }
}

std::vector<ui::ScreenPtr> Session::Scan(const Condition& enough,
                                         const ui::Node* list) {
  const ui::ScreenPtr start = screen_;
  std::vector<ui::ScreenPtr> pages = {start};
  for (const Kind direction : {Kind::kScrollUp, Kind::kScrollDown}) {
    for (int i = 0;; ++i) {
      if (enough && enough(screen_)) return pages;
      const ui::Node* const scroller =
          list != nullptr ? screen_->CounterpartOf(*start, *list)
                          : screen_->MainScroller();
      if (scroller == nullptr || !scroller->scrollable) return pages;
      if (i == kMostScrolls)
        throw base::Error(fmt::format(
            "The list has no end after {} scrolls. Test with fewer rows.",
            kMostScrolls));
      const ui::ScreenPtr before = screen_;
      ui::Action scroll{direction, before, scroller->index, ""};
      Perform(scroll);
      if (Layout(*screen_) == Layout(*before)) break;
      if (direction == Kind::kScrollUp) pages.clear();
      pages.push_back(screen_);
    }
  }
  return pages;
}

}  // namespace screenproof::session
