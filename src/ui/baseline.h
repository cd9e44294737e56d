// The findings that a team has decided on, and those that a test saw.
// docs/formats.md describes both files.

#ifndef SCREENPROOF_UI_BASELINE_H_
#define SCREENPROOF_UI_BASELINE_H_

#include <string>
#include <vector>

#include "base/files.h"

namespace screenproof::ui {

// One defect of one app, whichever test, posture or row shows it.
struct Defect {
  std::string id;
  std::string app;
  // The activity.
  std::string screen;
  std::string type;
  std::string widget;
  // Where it was seen.
  std::string test;
  std::string posture;
  // Which screen of the activity. Empty in an entry from version 1, which
  // stands for all of them.
  std::string page = {};
};

// The same in every release: baselines hold it.
std::string DefectId(const Defect& defect);

struct Decision {
  Defect defect;
  std::string reason;
  // Otherwise it is real, and tolerated.
  bool false_alarm = false;
};

struct Baseline {
  // Empty if there is no such file. Throws Error if it is damaged.
  static Baseline Load(const base::Path& file);
  void Save(const base::Path& file) const;

  const Decision* Find(const std::string& id) const;
  // The decision on a defect of this page, or of any page of its activity.
  const Decision* Covering(Defect defect) const;

  std::vector<Decision> decisions;
};

struct Sighting {
  Defect defect;
  bool is_error = true;
  std::vector<int> marks;
  std::string evidence;
  std::string explanation;
};

// What one test found. Its pictures are files beside it.
struct Sightings {
  static constexpr const char* kFileName = "findings.json";

  struct Screen {
    std::string picture;
    // What a vision model would be given.
    std::string marked_picture;
    std::string table;
    std::vector<Sighting> findings;
    // The app, if its drawing was recorded. The findings about its texts are
    // then facts, and so is their absence.
    std::string drawn_by = {};
  };

  // Throws Error if the file is damaged.
  static Sightings Load(const base::Path& file);
  void Save(const base::Path& file) const;

  std::vector<Screen> screens;
  // The ids of the baseline's findings that the test looked for and did not
  // see.
  std::vector<std::string> fixed;
};

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_BASELINE_H_
