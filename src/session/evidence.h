#ifndef SCREENPROOF_SESSION_EVIDENCE_H_
#define SCREENPROOF_SESSION_EVIDENCE_H_

#include <string>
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
  };

  // Jenkins keeps one attachment of a name, so a later attempt at a test gives
  // its pictures a prefix.
  explicit Evidence(base::Path folder, std::string prefix = "")
      : folder_(std::move(folder)), prefix_(std::move(prefix)) {}

  // Writes "NN-name.png". Returns its path, or a remark if there were no
  // pixels.
  std::string Save(const std::string& name,
                   const std::vector<ui::Panel>& panels, bool shows_problem);
  void Note(const std::string& note) { notes_.push_back(base::Mask(note)); }

  // A note that is also printed when the test passes.
  void Warn(const std::string& warning) { Note(" warning: " + warning); }

  void AddCrashLog(const std::string& log) {
    Note(log);
    crash_logs_.push_back(base::Mask(log));
  }
  void SetRecording(ui::Recording recording) {
    recording_ = std::move(recording);
  }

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
  std::vector<std::string> notes_;
};

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_EVIDENCE_H_
