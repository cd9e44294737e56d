#ifndef SCREENPROOF_UI_JUDGEMENT_H_
#define SCREENPROOF_UI_JUDGEMENT_H_

#include <string>
#include <vector>

#include "screenproof/verdict.h"
#include "ui/finding.h"

namespace screenproof::ui {

// The evidence that a rule or a check has come to. It holds no verdict.
struct Judgement {
  static Judgement Saw(std::string what) { return {.seen = {std::move(what)}}; }
  static Judgement CouldNotTell(std::string why) {
    return {.unjudged = {std::move(why)}};
  }
  static Judgement Found(std::string type, std::string evidence) {
    return {.findings = {
                {.type = std::move(type), .evidence = std::move(evidence)}}};
  }

  std::vector<Finding> findings = {};
  // What was seen to be right.
  std::vector<std::string> seen = {};
  // What was asked for and could not be judged, with the reason.
  std::vector<std::string> unjudged = {};

  void Add(Judgement other);
  // The first error, or null.
  const Finding* error() const;
  // Why it could not be judged, or else what was seen, or else the first error.
  std::string summary() const;
};

// The only place where evidence becomes a verdict. An error fails. A pass needs
// something that was seen, and nothing that was left unjudged.
Verdict VerdictOf(const Judgement& judgement);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_JUDGEMENT_H_
