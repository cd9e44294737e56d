#ifndef SCREENPROOF_SESSION_EVIDENCE_H_
#define SCREENPROOF_SESSION_EVIDENCE_H_

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/files.h"
#include "base/secrets.h"
#include "ui/capture_files.h"
#include "ui/drawing.h"

namespace screenproof::session {

// The pictures and notes of one test.
class Evidence {
 public:
  struct Picture {
    base::Path path;
    bool shows_problem = false;
    std::string title;
    // A smaller copy, for the page.
    std::string jpeg;
  };

  // A screen that was judged in a posture, with the worst that it showed.
  struct Look {
    enum class Mark { kFine, kWarning, kAccepted, kDefect };

    std::string screen;
    std::string posture;
    Mark mark;
    base::Path picture;
  };

  // Begins the note that names the app.
  static constexpr std::string_view kAppNote = "App: ";

  // Jenkins keeps one attachment of a name, so a later attempt at a test gives
  // its pictures a prefix.
  explicit Evidence(base::Path folder, std::string prefix = "")
      : folder_(std::move(folder)), prefix_(std::move(prefix)) {}

  // Writes "NN-name.png", and titles it with the name. Returns its path, or a
  // remark if there were no pixels.
  std::string Save(const std::string& name,
                   const std::vector<ui::Panel>& panels, bool shows_problem);
  void Note(const std::string& note) { notes_.push_back(base::Mask(note)); }

  // A note that is also printed when the test passes.
  void Warn(const std::string& warning) { Note(" warning: " + warning); }

  void AddLook(Look look) {
    look.screen = base::Mask(look.screen);
    looks_.push_back(std::move(look));
  }
  // A screen that is known and was not judged, or not in every posture.
  void AddGap(const std::string& screen, const std::string& why) {
    gaps_.emplace(base::Mask(screen), base::Mask(why));
  }
  // The id of a display defect that the baseline lacks.
  void AddNewFinding(const std::string& id) {
    if (std::ranges::count(new_findings_, id) == 0) new_findings_.push_back(id);
  }

  void AddCrashLog(const std::string& log) {
    Note(log);
    crash_logs_.push_back(base::Mask(log));
  }
  void SetRecording(ui::Recording recording) {
    recording_ = std::move(recording);
  }

  const std::vector<Look>& looks() const { return looks_; }
  const std::map<std::string, std::string>& gaps() const { return gaps_; }
  const std::vector<std::string>& new_findings() const { return new_findings_; }
  const std::vector<std::string>& crash_logs() const { return crash_logs_; }
  // Its last screen is null if the app never showed one.
  const ui::Recording& recording() const { return recording_; }
  const base::Path& folder() const { return folder_; }
  const std::vector<Picture>& pictures() const { return pictures_; }
  // Those that show a problem come first, as GitLab links only one.
  std::vector<base::Path> Attachments() const;
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  base::Path folder_;
  std::string prefix_;
  std::vector<std::string> crash_logs_;
  ui::Recording recording_;
  std::vector<Picture> pictures_;
  std::vector<Look> looks_;
  std::map<std::string, std::string> gaps_;
  std::vector<std::string> new_findings_;
  std::vector<std::string> notes_;
};

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_EVIDENCE_H_
