// Asks a vision model about a marked screen, in the paper's three steps.

#ifndef SCREENPROOF_ORACLE_DISPLAY_MODEL_REVIEW_H_
#define SCREENPROOF_ORACLE_DISPLAY_MODEL_REVIEW_H_

#include <string>
#include <vector>

#include "model/chat.h"
#include "oracle/display/display_oracle.h"
#include "ui/baseline.h"

namespace screenproof::oracle {

// The user's model, if it takes pictures. Throws Error if it is `required` and
// there is none.
std::optional<model::Endpoint> VisionModel(bool required);

// The parts of the question, which a data set for fine-tuning shares.
std::string ReviewInstructions();
std::string ReviewSchema();
// The screenshot twice, the second time with its marks.
ui::Image ReviewPicture(const ui::Screen& screen);
std::string ReviewTable(const ui::Screen& screen, const std::string& posture);
// Whether a picture can show a finding of this type.
bool IsForModels(const std::string& type);
// The reply that reports exactly these defects.
std::string ReviewAnswer(const std::vector<ui::Sighting>& defects,
                         const std::vector<ui::Sighting>& false_alarms);

// Turns each doubt into an error or drops it. With `whole_screen`, it also adds
// what the model finds: as an error if a second answer agrees, and else as a
// warning. Without an answer, doubts stay, and a review is inconclusive.
void AskModel(model::Chat& chat, const ui::Screen& screen,
              const DisplayContext& context, const std::string& posture,
              bool whole_screen, ui::Judgement& judgement);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_MODEL_REVIEW_H_
