// Gathers the judgements of one display check into its result.

#ifndef SCREENPROOF_CHECK_DISPLAY_REPORT_H_
#define SCREENPROOF_CHECK_DISPLAY_REPORT_H_

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "check/display_check.h"
#include "check/ledger.h"
#include "oracle/behavior/page.h"
#include "session/session.h"
#include "ui/finding.h"

namespace screenproof::check {

class DisplayReport {
 public:
  DisplayReport(session::Session& session, Ledger& ledger)
      : session_(session), ledger_(ledger) {}

  // Names the page that all later findings are on.
  void SetPage(const ui::Screen& screen);

  // Whether it would fail the check, and has not been reported yet.
  bool IsNewError(const ui::Finding& finding) const;

  // `full_size` may be null. A page that scrolling led to gets a picture only
  // for a new finding.
  void Add(const ui::WindowMode& mode, const ui::Screen* full_size,
           const ui::Screen& screen, const ui::Judgement& judgement,
           bool scrolled);
  void Warn(const std::string& warning) {
    remarks_.emplace_back("warning", warning);
  }
  void Note(const char* label, const std::string& text) {
    remarks_.emplace_back(label, text);
  }
  // Says that a posture has left the screen as it was, and what may be why.
  void Unchanged(const ui::WindowMode& mode, const std::string& cause,
                 bool is_one_of_many);
  // Makes the result inconclusive, unless there is a defect.
  void Unjudged(const std::string& reason) { all_.unjudged.push_back(reason); }

  bool has_judged() const { return !all_.seen.empty() || !entries_.empty(); }
  DisplayOutcome Finish();

 private:
  struct Entry {
    ui::Sighting sighting;
    // The first is the one that the evidence and the picture are of.
    std::vector<std::string> postures;
    size_t repeats = 0;
    std::string picture;
  };

  ui::Defect DefectOf(const ui::Finding& finding,
                      const std::string& posture) const;
  std::string Describe(const Entry& entry) const;
  session::Evidence::Look::Mark MarkOf(
      const std::vector<ui::Sighting>& sightings) const;

  session::Session& session_;
  Ledger& ledger_;
  std::string activity_;
  oracle::Page page_;
  std::set<std::string> widgets_;
  std::vector<std::string> judged_;
  std::vector<std::string> unchanged_;
  std::vector<Entry> entries_;
  std::vector<std::pair<std::string, std::string>> remarks_;
  // The findings that the baseline lacks are added last.
  ui::Judgement all_;
};

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_DISPLAY_REPORT_H_
